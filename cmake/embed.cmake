# Writes the text files of one folder under data/ as a C array.
# Usage: cmake -DFOLDER=data/layouts -DNAME=layouts -DOUTPUT=layouts.c -P embed.cmake
file(GLOB files "${FOLDER}/*.txt")
set(arrays "")
set(rows "")
foreach(file IN LISTS files)
  get_filename_component(stem "${file}" NAME_WLE)
  string(MAKE_C_IDENTIFIER "text_${stem}" array)
  file(READ "${file}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "static const unsigned char ${array}[] = {${bytes}0};\n")
  string(APPEND rows "    {\"${stem}\", {(const char *)${array}, sizeof ${array} - 1}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"base/embedded.h\"\n\n${arrays}\n"
     "const vb_embedded vb_embedded_${NAME}[] = {\n${rows}    {NULL, {NULL, 0}}};\n")
