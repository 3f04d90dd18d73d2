# cmake -DOUTPUT=FILE [-DSTARTER=FILES] -P embed.cmake: writes C source for scenarios/built_in.h.

set(arrays "")

# Adds the file's bytes to `arrays`, and sets `entry` to its BuiltInFile, named by that part of it.
macro(embed path part)
    get_filename_component(name "${path}" ${part})
    string(MD5 symbol "${path}")
    file(READ "${path}" hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(APPEND arrays "static const unsigned char file_${symbol}[] = {${bytes}};\n")
    set(entry "{\"${name}\", file_${symbol}, sizeof file_${symbol}}")
endmacro()

# A source of its own, so that the client library does not carry it.
if(STARTER)
    foreach(file IN LISTS STARTER)
        embed("${file}" NAME)
        string(APPEND tables "    ${entry},\n")
    endforeach()
    file(WRITE "${OUTPUT}" "#include \"scenarios/built_in.h\"\n${arrays}"
        "const BuiltInFile STARTER_FILES[] = {\n${tables}    {0}};\n")
    return()
endif()

embed("${CMAKE_CURRENT_LIST_DIR}/types.json" NAME_WLE)
set(tables "const BuiltInFile BUILT_IN_TYPES = ${entry};\n")

macro(embed_demos table extension part)
    string(APPEND tables "const BuiltInFile ${table}[] = {\n")
    file(GLOB files "${CMAKE_CURRENT_LIST_DIR}/demos/*.${extension}")
    foreach(file IN LISTS files)
        embed("${file}" ${part})
        string(APPEND tables "    ${entry},\n")
    endforeach()
    string(APPEND tables "    {0}};\n")
endmacro()

embed_demos(BUILT_IN_DEMOS json NAME_WLE)
embed_demos(BUILT_IN_SCRIPTS lua NAME)
file(WRITE "${OUTPUT}" "#include \"scenarios/built_in.h\"\n${arrays}${tables}")
