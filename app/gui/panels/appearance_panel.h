#pragma once

#include <functional>
#include <span>
#include <vector>

#include "app/gui/widgets/live_panel.h"
#include "engine/explore/listed_column.h"

class QFormLayout;

namespace weft {

class Document;

/// Chooses the columns and the colours behind the picture.
class AppearancePanel : public LivePanel {
 public:
  explicit AppearancePanel(Document& document);

 private:
  /// Whether a field is to be seen now. Unset: always.
  using Applies = std::function<bool()>;

  void refresh() override;
  void add_heading(const QString& text);
  void add_channel(const QString& label, const QString& name, Channel Appearance::* channel,
                   Element element, const QStringList& without_column);
  void add_swatches(Element element);
  /// The first of the `names` is spelled as nothing.
  void add_scheme(const QString& label, std::string Appearance::* scheme,
                  std::span<const std::string_view> names, const Applies& applies);
  void add_column(const QString& label, const QString& name, const QString& without_column,
                  const std::function<std::string&(Appearance&)>& setting,
                  const std::function<bool(const ListedColumn&)>& passes);
  /// From `fewest` to `most` quarters of a doubling.
  void add_scale(const QString& label, const QString& name, float Appearance::* scale, int fewest,
                 int most);
  void add_switch(const QString& name, bool Appearance::* setting, const Applies& applies = {});
  void add_paths();
  void add_label_rule();
  void change(const QString& what, const std::function<void(Appearance&)>& alter,
              bool continuous = false);

  Document& document_;
  QFormLayout* form_;
  std::vector<std::function<void(const Appearance&)>> updates_;  // one for each field
};

/// For a group of the column that colours the vertices, or the edges.
void ask_for_group_colour(Document& document, Element element, Vertex group, QWidget& parent);

}  // namespace weft
