file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(muster_godot MODULE ${sources})
target_link_libraries(muster_godot PRIVATE muster_shared m)
# In the add-on it lies beside libmuster.
set_target_properties(muster_godot PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)
if(WIN32)
    set_target_properties(muster_godot PROPERTIES PREFIX "")
endif()
