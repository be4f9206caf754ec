#include "app/gui/panels/table_dialog.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QLabel>
#include <QPushButton>
#include <array>

#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/text.h"

namespace weft {
namespace {

struct NamedEncoding {
  const char* title;
  const char* name;
};

constexpr auto kEncodings =
    std::to_array<NamedEncoding>({{"Unicode", ""},
                                  {"Western European (Windows)", "windows-1252"},
                                  {"Western European (Mac)", "macintosh"},
                                  {"Western European (DOS)", "cp850"},
                                  {"Central European (Windows)", "windows-1250"},
                                  {"Central European (ISO)", "iso-8859-2"},
                                  {"Cyrillic (Windows)", "windows-1251"},
                                  {"Cyrillic (KOI8-R)", "koi8-r"},
                                  {"Greek", "windows-1253"},
                                  {"Turkish", "windows-1254"},
                                  {"Hebrew", "windows-1255"},
                                  {"Arabic", "windows-1256"},
                                  {"Baltic", "windows-1257"},
                                  {"Vietnamese", "windows-1258"},
                                  {"Thai", "windows-874"},
                                  {"Simplified Chinese", "gb18030"},
                                  {"Traditional Chinese", "big5"},
                                  {"Japanese (Shift JIS)", "shift_jis"},
                                  {"Japanese (EUC)", "euc-jp"},
                                  {"Korean", "windows-949"},
                                  {"UTF-16 with no mark", "utf-16le"}});

void offer_parts(QComboBox& list, const Parts& parts) {
  list.clear();
  for (const std::string& name : parts.names) list.addItem(one_line(to_qt(name)), to_qt(name));
  list.setCurrentIndex(list.findData(to_qt(parts.chosen)));
}

}  // namespace

TableDialog::TableDialog(const QString& title, const QString& action, const std::string& path,
                         QWidget* rows, QWidget* parent)
    : QDialog(parent),
      folder_(QFileInfo(to_qt(path)).path() + '/'),
      settings_(new QVBoxLayout),
      member_(choice_list("File in the archive")),
      sheet_(choice_list("Sheet")),
      encoding_(choice_list("Encoding")),
      decimal_mark_(choice_list("Decimal mark", {"Point: 1.5", "Comma: 1,5"})),
      notes_(paragraph({}, "faint")),
      problem_(paragraph({}, "warning")),
      accept_(new QPushButton(action)) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(title);
  resize(860, 660);
  for (const auto& [shown, name] : kEncodings) encoding_->addItem(shown, QString(name));

  auto* const layout = new QVBoxLayout(this);
  layout->setContentsMargins(20, 18, 20, 16);
  layout->setSpacing(10);
  layout->addWidget(paragraph(QFileInfo(to_qt(path)).fileName(), "heading"));
  layout->addLayout(settings_);
  layout->addWidget(rows, 1);
  layout->addWidget(notes_);
  layout->addWidget(problem_);
  problem_->setObjectName("problem");
  auto* const buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  buttons->addButton(accept_, QDialogButtonBox::AcceptRole);
  layout->addWidget(buttons);
  accept_->setDefault(true);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void TableDialog::add_fields(const std::vector<QWidget*>& fields) {
  auto* const line = new QHBoxLayout;
  settings_->addLayout(line);
  for (QWidget* const field : fields) {
    auto* const named = new QWidget;
    auto* const pair = new QVBoxLayout(named);
    pair->setContentsMargins({});
    pair->setSpacing(3);
    pair->addWidget(plain_label(field->accessibleName(), "faint"));
    pair->addWidget(field);
    line->addWidget(named, 1);
  }
}

void TableDialog::show_field(QWidget* field, bool visible) {
  field->parentWidget()->setVisible(visible);
}

std::vector<QWidget*> TableDialog::input_fields(InputOptions& input,
                                                std::optional<char>& decimal_mark,
                                                const std::function<void(bool)>& changed) {
  input.controls = InputOptions::Controls::kWindow;
  for (const auto& [list, value] :
       {std::pair(member_, &input.member), std::pair(sheet_, &input.sheet),
        std::pair(encoding_, &input.encoding)}) {
    connect(list, &QComboBox::activated, this, [this, &input, changed, list = list, value = value] {
      if (list == member_) input.sheet.clear();
      *value = list->currentData().toString().toStdString();
      changed(list != encoding_);
    });
  }
  connect(decimal_mark_, &QComboBox::activated, this, [&decimal_mark, changed](int index) {
    decimal_mark = index == 1 ? ',' : '.';
    changed(false);
  });
  return {member_, sheet_, encoding_, decimal_mark_};
}

void TableDialog::show_input(const Container& container, bool has_decimal_comma) {
  offer_parts(*member_, container.members);
  offer_parts(*sheet_, container.sheets);
  show_field(member_, container.members.names.size() > 1);
  show_field(sheet_, !container.sheets.names.empty());
  show_field(encoding_, container.sheets.names.empty());
  decimal_mark_->setCurrentIndex(has_decimal_comma ? 1 : 0);
}

void TableDialog::show_remarks(const std::vector<std::string>& notes, const std::string& problem) {
  const QString cause = to_qt(problem);
  problem_->setText((cause.startsWith(folder_) ? cause.mid(folder_.size()) : cause) + '.');
  problem_->setVisible(!problem.empty());
  accept_->setEnabled(problem.empty());
  QStringList sentences;
  for (const std::string& note : notes) sentences << capitalised(note);
  notes_->setText(sentences.join('\n'));
  notes_->setVisible(!notes.empty());
}

void TableDialog::hold_back() { accept_->setEnabled(false); }

}  // namespace weft
