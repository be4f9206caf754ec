#pragma once

#include <QAbstractListModel>
#include <QStringList>
#include <vector>

#include "engine/mining/mined.h"

namespace weft {

/// The exhibits that pass a search, in a chosen order. Cards, table and plot all show these.
class GalleryModel : public QAbstractListModel {
 public:
  /// The table's columns, which are also what it can be sorted by.
  enum Key : std::uint8_t { kName, kEdges, kAmount, kScore, kChance };

  using QAbstractListModel::QAbstractListModel;

  const Mined* mined() const { return mined_; }
  const Exhibit& at(std::size_t row) const { return *shown_[row]; }
  bool of_motifs() const { return mined_->query.growth == Growth::kVertexSets; }
  bool has_scores() const {
    return mined_ != nullptr && !mined_->gallery.empty() && mined_->gallery[0].p_value;
  }
  /// One for each key that applies.
  QStringList titles() const;
  QStringList cells(std::size_t row) const;

  void show(const Mined* mined);
  void search(const QString& text);
  /// The same key again turns the order round.
  void sort_by(Key key);

  int rowCount(const QModelIndex& /*parent*/ = {}) const override {
    return static_cast<int>(shown_.size());
  }
  QVariant data(const QModelIndex& index, int role) const override;

 private:
  void refresh();

  const Mined* mined_ = nullptr;
  std::vector<const Exhibit*> shown_;
  QString sought_;
  Key key_ = kName;
  bool turned_ = false;
};

}  // namespace weft
