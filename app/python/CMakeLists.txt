# Leaves the package in build/python. It calls this library through ctypes, so one build serves
# every version of Python.
set(package ${PROJECT_BINARY_DIR}/python/weft)

add_library(weft_bridge MODULE
  bridge.cpp catalogue.cpp columns.cpp embeddings.cpp graph.cpp opening.cpp results.cpp saving.cpp)
set_target_properties(weft_bridge PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
target_compile_definitions(weft_bridge PRIVATE WEFT_VERSION="${PROJECT_VERSION}")
target_link_libraries(weft_bridge PRIVATE weft_command)
target_link_options(weft_bridge PRIVATE LINKER:--exclude-libs,ALL)

file(GLOB modules CONFIGURE_DEPENDS weft/*.py weft/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(module IN LISTS modules)
  cmake_path(GET module FILENAME name)
  file(CREATE_LINK ${module} ${package}/${name} SYMBOLIC)
endforeach()

set(written ${package}/_catalogue.py ${package}/_catalogue.pyi)
add_custom_command(OUTPUT ${written} DEPENDS weft_bridge write_catalogue.py
  COMMAND ${WEFT_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/write_catalogue.py ${package})
add_custom_target(weft_python ALL DEPENDS ${written})

# Debian's Python looks here under the prefix /usr.
set(WEFT_PYTHON_DIR lib/python3/dist-packages CACHE STRING "Where the Python package is installed")
set(installed ${WEFT_PYTHON_DIR}/weft)
install(TARGETS weft_bridge DESTINATION ${installed} COMPONENT python)
install(FILES ${modules} ${written} DESTINATION ${installed} COMPONENT python)

# draw() and show() start the window's program, which they find beside the modules.
if(WEFT_GUI)
  file(CREATE_LINK ../../bin/weft ${package}/weft SYMBOLIC)
  if(SKBUILD)
    add_dependencies(weft_python weft)
    install(TARGETS weft DESTINATION ${installed} COMPONENT python)
  else()
    include(GNUInstallDirs)
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_BINDIR BASE_DIRECTORY ${installed} OUTPUT_VARIABLE programs)
    file(CREATE_LINK ${programs}/weft ${CMAKE_CURRENT_BINARY_DIR}/weft SYMBOLIC)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/weft DESTINATION ${installed} COMPONENT python)
  endif()
endif()
