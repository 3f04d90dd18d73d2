# cmake -DOUTPUT=FILE [-DSTARTER=FILES] -P embed.cmake: writes C source for scenarios/built_in.h.

set(arrays "")

# Adds the file's bytes to `arrays`, and sets `entry` to its BuiltInFile.
macro(embed path)
    get_filename_component(name "${path}" NAME_WLE)
    string(MD5 symbol "${path}")
    file(READ "${path}" hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(APPEND arrays "static const unsigned char file_${symbol}[] = {${bytes}};\n")
    set(entry "{\"${name}\", file_${symbol}, sizeof file_${symbol}}")
endmacro()

# A source of its own, so that the client library does not carry it.
if(STARTER)
    foreach(file IN LISTS STARTER)
        embed("${file}")
        get_filename_component(whole_name "${file}" NAME)
        string(REPLACE "\"${name}\"" "\"${whole_name}\"" entry "${entry}")
        string(APPEND tables "    ${entry},\n")
    endforeach()
    file(WRITE "${OUTPUT}" "#include \"scenarios/built_in.h\"\n${arrays}"
        "const BuiltInFile STARTER_FILES[] = {\n${tables}    {0}};\n")
    return()
endif()

embed("${CMAKE_CURRENT_LIST_DIR}/types.json")
set(tables "const BuiltInFile BUILT_IN_TYPES = ${entry};\nconst BuiltInFile BUILT_IN_DEMOS[] = {\n")

file(GLOB demos "${CMAKE_CURRENT_LIST_DIR}/demos/*.json")
foreach(demo IN LISTS demos)
    embed("${demo}")
    string(APPEND tables "    ${entry},\n")
endforeach()

file(WRITE "${OUTPUT}" "#include \"scenarios/built_in.h\"\n${arrays}${tables}    {0}};\n")
