if(MUSTER_SERVER)
    pkg_check_modules(uv REQUIRED IMPORTED_TARGET GLOBAL libuv>=1.40)
    muster_subfolders()
else()
    # What a match inside the client library needs.
    foreach(folder sim scenarios content replicate match store)
        add_subdirectory(${folder})
    endforeach()
endif()
