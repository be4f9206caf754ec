# Everything but the command line is a library, which the window tests drive.
add_library(weft_gui STATIC
  main_window.cpp script.cpp stop_signals.cpp theme.cpp welcome_view.cpp workspace.cpp
  actions/actions.cpp actions/analyse_menu.cpp actions/edit_menus.cpp actions/figure_menu.cpp
  actions/file_menu.cpp actions/layout_menu.cpp actions/teach_menu.cpp actions/view_menus.cpp
  canvas/annotations.cpp canvas/canvas.cpp canvas/canvas_input.cpp canvas/legend_card.cpp
  canvas/legend_painter.cpp canvas/navigator.cpp canvas/vertex_labels.cpp canvas/vertex_tip.cpp
  figure/export_dialog.cpp figure/figure.cpp figure/gif_file.cpp figure/pages.cpp
  figure/picture_export.cpp figure/playback_export.cpp figure/web_export.cpp
  model/commands.cpp model/data_files.cpp model/document.cpp model/document_opening.cpp
  model/document_project.cpp model/drawing.cpp model/following.cpp model/job_chain.cpp
  model/job_list.cpp model/layout_run.cpp model/live_layout.cpp model/presentation.cpp
  model/rerun.cpp model/samples.cpp model/styling.cpp model/text.cpp model/time_range.cpp
  panels/analysis_dialog.cpp panels/appearance_panel.cpp panels/category_legend.cpp
  panels/column_menu.cpp panels/cross_table.cpp panels/data_table.cpp panels/details_panel.cpp
  panels/filter_list.cpp panels/filter_panel.cpp panels/finder.cpp panels/generator_dialog.cpp
  panels/import_dialog.cpp panels/job_panel.cpp panels/join_dialog.cpp panels/level_slider.cpp
  panels/message_bar.cpp panels/period_view.cpp panels/plot_panel.cpp panels/projection_dialog.cpp
  panels/quantity_legend.cpp panels/result_panel.cpp panels/status_bar.cpp panels/table_dialog.cpp
  panels/time_bar.cpp panels/timeline_panel.cpp panels/weights_dialog.cpp
  project/autosave.cpp project/file_dialogs.cpp project/output_device.cpp project/saving.cpp
  project/unsaved_work.cpp
  widgets/colour_bar.cpp widgets/forms.cpp widgets/formula_field.cpp widgets/lazy_table.cpp
  widgets/lazy_table_cells.cpp widgets/panel_dock.cpp widgets/plot_view.cpp widgets/questions.cpp
  widgets/range_histogram.cpp widgets/role_table.cpp widgets/text.cpp widgets/timeline_view.cpp)
add_subdirectory(mining)
add_subdirectory(teaching)
target_precompile_headers(weft_gui PRIVATE
  <QBoxLayout> <QLabel> <QPainter> <QWidget> <algorithm> <functional> <memory>)
set_target_properties(weft_gui PROPERTIES AUTOMOC ON)
find_package(GIF 5 REQUIRED)
target_link_libraries(weft_gui PUBLIC weft_command weft_render Qt6::Widgets Qt6::OpenGLWidgets
                      PRIVATE GIF::GIF Qt6::Svg)

file(GLOB gui_resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*
     ${PROJECT_SOURCE_DIR}/resources/lessons/* ${PROJECT_SOURCE_DIR}/resources/samples/*
     ${PROJECT_SOURCE_DIR}/resources/web/* ${PROJECT_SOURCE_DIR}/resources/*.qss)
qt_add_resources(weft_gui gui_resources
                 PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${gui_resources})

add_executable(weft launch_options.cpp main.cpp)
target_link_libraries(weft PRIVATE weft_gui)

foreach(target weft_gui weft)
  target_compile_definitions(${target} PRIVATE WEFT_VERSION="${PROJECT_VERSION}")
  # Widgets spend their time inside Qt, so optimising them harder only lengthens the build.
  target_compile_options(${target} PRIVATE $<IF:$<CONFIG:Debug,None>,-O0,-O1>)
endforeach()
