target_sources(weft_gui PRIVATE
  board.cpp caption_bar.cpp classroom.cpp diagram_painter.cpp handout.cpp lesson.cpp plates.cpp
  playback.cpp presenter.cpp run_export.cpp slide_table.cpp slides.cpp step_panel.cpp step_view.cpp)
