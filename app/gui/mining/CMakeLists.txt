target_sources(weft_gui PRIVATE
  candidate_table.cpp check_view.cpp clique_view.cpp embedding_inspector.cpp funnel.cpp gallery.cpp
  gallery_cards.cpp gallery_model.cpp inspection.cpp orbit_cards.cpp
  pattern_drawing.cpp pattern_field.cpp pattern_sketch.cpp plan_view.cpp prefix_tree.cpp
  row_table.cpp significance_plot.cpp views.cpp)
