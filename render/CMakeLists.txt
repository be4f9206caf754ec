add_library(weft_render STATIC)
weft_sources(weft_render
  HOST camera.cpp density_pass.cpp edge_density.cpp edge_raster.cpp gl_format.cpp mark_pass.cpp
       offscreen_view.cpp palette.cpp renderer.cpp scene.cpp shader.cpp shared_buffer.cpp
       vector_view.cpp
  PORTABLE density_kernels.cpp geometry_kernels.cpp look_kernels.cpp space.cpp
  CUDA edge_raster.cu interop.cu)
target_link_libraries(weft_render PUBLIC weft_engine PRIVATE Qt6::Gui Qt6::OpenGL)

file(GLOB render_resources CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/resources/shaders/* ${PROJECT_SOURCE_DIR}/resources/palettes/*)
qt_add_resources(weft_render render_resources
                 PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${render_resources})
