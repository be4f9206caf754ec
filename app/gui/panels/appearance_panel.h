#pragma once

#include <functional>
#include <vector>

#include "app/gui/widgets/live_panel.h"
#include "engine/explore/listed_column.h"

class QFormLayout;

namespace weft {

struct Appearance;
struct Channel;
class Document;

/// Chooses the columns behind colours, sizes and labels.
class AppearancePanel : public LivePanel {
 public:
  explicit AppearancePanel(Document& document);

 private:
  void refresh() override;
  void add_heading(const QString& text);
  void add_channel(const QString& label, const QString& name, Channel Appearance::* channel,
                   Element element, const QStringList& without_column);
  void add_scale(const QString& name, float Appearance::* scale);
  void add_edge_labels();
  void add_labels();
  void change(const QString& what, const std::function<void(Appearance&)>& alter,
              bool continuous = false);

  Document& document_;
  QFormLayout* form_;
  std::vector<std::function<void(const Appearance&)>> updates_;  // one for each field
};

}  // namespace weft
