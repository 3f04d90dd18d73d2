pkg_check_modules(uv REQUIRED IMPORTED_TARGET GLOBAL libuv>=1.40)
muster_subfolders()
