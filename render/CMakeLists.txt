add_library(weft_render STATIC)
weft_sources(weft_render
  HOST camera.cpp density_pass.cpp earth.cpp edge_density.cpp edge_lines.cpp edge_raster.cpp gl_format.cpp
       group_places.cpp kept_picture.cpp mark_pass.cpp offscreen_view.cpp palette.cpp renderer.cpp scene.cpp shader.cpp
       shared_buffer.cpp vector_view.cpp
  PORTABLE bundles.cpp density_kernels.cpp geometry_kernels.cpp group_kernels.cpp
           look_kernels.cpp routes.cpp space.cpp
  CUDA edge_raster.cu interop.cu)
target_link_libraries(weft_render PUBLIC weft_engine PRIVATE Qt6::Gui Qt6::OpenGL)

file(GLOB render_resources CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/resources/shaders/* ${PROJECT_SOURCE_DIR}/resources/palettes/*)
qt_add_resources(weft_render render_resources
                 PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${render_resources})

find_path(WEFT_NATURAL_EARTH 110m/ne_110m_land.shp PATHS /usr/share/magics
          DOC "The folder that holds Natural Earth's 110m/ne_110m_land.shp and 50m/ne_50m_land.shp")
if(WEFT_NATURAL_EARTH)
  foreach(scale 110m 50m)
    qt_add_resources(weft_render earth_${scale} PREFIX /earth BASE ${WEFT_NATURAL_EARTH}/${scale}
                     FILES ${WEFT_NATURAL_EARTH}/${scale}/ne_${scale}_land.shp)
  endforeach()
else()
  message(WARNING "Maps will have no coastlines. Install libmagics++-data, or set WEFT_NATURAL_EARTH.")
endif()
