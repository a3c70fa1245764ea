"""The Spark example on two local executors. It is heavy, so only `make test-spark` runs it."""
import json
import subprocess
from pathlib import Path


def test_example_agrees_with_the_command(verbete, site, portuguese, write):
    words, glossary, lines = portuguese
    source = write("input.txt", "".join(line + "\n" for line in lines))
    conda = subprocess.run([verbete.root / "scripts/conda-environment", "spark", "python=3.12",
                            "pyspark=4", "openjdk=17"], check=True, stdout=subprocess.PIPE,
                           text=True).stdout.strip()
    home = next(Path(conda).glob("lib/python3.12/site-packages/pyspark"))
    Path("events").mkdir()
    settings = ["ui.enabled=false", "eventLog.enabled=true", "eventLog.compress=false",
                f"eventLog.dir={Path('events').resolve()}", "default.parallelism=8",
                "scheduler.minRegisteredResourcesRatio=1",
                "scheduler.maxRegisteredResourcesWaitingTime=300s"]
    subprocess.run([home / "bin/spark-submit", "--master", "local-cluster[2,1,1024]",
                    *(f"--conf=spark.{setting}" for setting in settings),
                    verbete.root / "examples/spark/translate_column.py", words, glossary, source,
                    Path("output").resolve()], check=True, timeout=900,
                   env={"PATH": f"{conda}/bin:/usr/bin:/bin", "JAVA_HOME": f"{conda}/lib/jvm",
                        "SPARK_HOME": str(home), "SPARK_LOCAL_IP": "127.0.0.1",
                        "SPARK_SCALA_VERSION": "2.13", "PYSPARK_PYTHON": f"{conda}/bin/python",
                        "PYTHONPATH": str(site), "HOME": str(Path.cwd())})

    corrected = verbete("correct", "-d", words, source).out
    translated = verbete("translate", "-d", glossary, stdin=corrected).out
    assert source.read_text("utf-8") != corrected != translated
    rows = [(row["text"], row["corrected"], row["translated"])
            for row in json_lines(Path("output").glob("part-*"))]
    assert sorted(rows) == sorted(zip(lines, corrected.splitlines(), translated.splitlines()))

    executors = {event["Task Info"]["Executor ID"]
                 for event in json_lines(Path("events").rglob("events_*"))
                 if event["Event"] == "SparkListenerTaskEnd" and event["Task Type"] == "ResultTask"}
    assert len(executors) == 2


def json_lines(paths):
    return [json.loads(line) for path in paths for line in path.read_bytes().splitlines()]
