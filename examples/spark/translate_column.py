"""Corrects and translates a column of a Spark DataFrame.

Usage: spark-submit translate_column.py WORDS.vbt GLOSSARY.vbt INPUT OUTPUT_FOLDER

Each line of INPUT becomes a JSON row with `text`, `corrected` and `translated`.
"""
import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from pyspark import SparkFiles
from pyspark.sql import Row, SparkSession

import verbete

BATCH_ROWS = 10_000


def main(words_path: str, glossary_path: str, source: str, output: str) -> None:
    spark = SparkSession.builder.appName("verbete").getOrCreate()
    spark.sparkContext.addFile(words_path)
    spark.sparkContext.addFile(glossary_path)

    def rewrite(rows: Iterable[Row]) -> Iterator[tuple[str, str, str]]:
        # Opening maps the worker's copy of a file, so all its tasks share that memory.
        with verbete.open(SparkFiles.get(Path(words_path).name)) as words, \
                verbete.open(SparkFiles.get(Path(glossary_path).name)) as glossary:
            column = (row.value for row in rows)
            while texts := list(islice(column, BATCH_ROWS)):
                corrected = words.correct_many(texts)
                yield from zip(texts, corrected, glossary.translate_many(corrected))

    lines = spark.read.text(source).repartition(spark.sparkContext.defaultParallelism)
    schema = "text string, corrected string, translated string"
    spark.createDataFrame(lines.rdd.mapPartitions(rewrite), schema).write.json(output)
    spark.stop()


if __name__ == "__main__":
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    main(*sys.argv[1:])
