#include <QFileInfo>
#include <QMainWindow>
#include <QMenu>
#include <QSettings>

#include "app/gui/actions/actions.h"
#include "app/gui/canvas/canvas.h"
#include "app/gui/figure/export_dialog.h"
#include "app/gui/figure/picture_export.h"
#include "app/gui/figure/web_export.h"
#include "app/gui/model/data_files.h"
#include "app/gui/model/document.h"
#include "app/gui/model/samples.h"
#include "app/gui/model/text.h"
#include "app/gui/panels/generator_dialog.h"
#include "app/gui/panels/import_dialog.h"
#include "app/gui/panels/join_dialog.h"
#include "app/gui/project/file_dialogs.h"
#include "app/gui/project/saving.h"

namespace weft {
namespace {

using Need = Actions::Need;

QString stem_of(const Document& document) { return work_name(document).section('.', 0, 0); }

void start_sketch(Actions& actions) {
  actions.document.jobs().when_done(actions.document.open_blank(), actions, [&actions] {
    actions.named("draw")->trigger();
    emit actions.document.noted("Sketching", {"click to add a vertex. Drag from one to another "
                                              "to join them, or to part them again."});
  });
}

void choose_picture_file(Actions& actions) {
  choose_to_write(actions.window, "Export the Picture", stem_of(actions.document),
                  {"PNG (*.png)", "PDF (*.pdf)", "SVG (*.svg)"},
                  [&actions](const QString& path, qsizetype) {
                    export_picture(actions.document, actions.canvas, path);
                  });
}

void add_figure_exports(Actions& actions, QMenu* menu) {
  actions
      .add(menu, {"export", "&Export Picture…", {{"Ctrl+E"}}},
           [&actions] {
             actions.document.after_edits([&actions] {
               (new ExportDialog(actions.document, actions.canvas, [&actions] {
                 choose_picture_file(actions);
               }))->open();
             });
           })
      ->setIconText("Export");
  actions.add(menu, {"export page", "Export &Web Page…"}, [&actions] {
    actions.document.after_edits([&actions] {
      choose_to_write(actions.window, "Export a Web Page", stem_of(actions.document),
                      {"Web page (*.html)"}, [&actions](const QString& path, qsizetype) {
                        export_web_page(actions.document, actions.canvas, path);
                      });
    });
  });
}

void choose_data_file(Actions& actions, const QString& title, const QString& name_ending,
                      const QStringList& kinds, TableContent content,
                      const std::function<ListRows()>& rows) {
  actions.document.after_edits([=, &actions] {
    choose_to_write(actions.window, title, stem_of(actions.document) + name_ending, kinds,
                    [=, &actions](const QString& path, qsizetype) {
                      export_data(actions.document, native_path(path), content,
                                  rows ? rows() : ListRows());
                    });
  });
}

void add_data_exports(Actions& actions, QMenu* menu) {
  QStringList graph_kinds;
  for (const Format& format : formats()) {
    if (format.write == nullptr || format.extensions.empty()) continue;
    const QString kind = to_qt(format.title) + " (*" + to_qt(format.extensions[0]) + ')';
    graph_kinds.insert(format.name == "graphml" ? 0 : graph_kinds.size(), kind);
  }
  actions.add(
      menu, {"export graph", "Export &Graph…", {{"Ctrl+Shift+E"}}}, [&actions, graph_kinds] {
        choose_data_file(actions, "Export Graph", "-weft", graph_kinds, TableContent::kGraph, {});
      });
  actions.add(menu, {"export vertices", "Export &Vertex Table…"},
              [&actions] { export_table(actions, TableContent::kVertices); });
  actions.add(menu, {"export edges", "Export E&dge Table…"},
              [&actions] { export_table(actions, TableContent::kEdges); });
}

void add_recent_files(Actions& actions, QMenu* menu) {
  constexpr qsizetype kMostRecent = 10;
  const auto list = [&actions, menu] {
    for (QAction* const old : menu->actions()) {
      menu->removeAction(old);
      old->deleteLater();
    }
    for (const QString& path : QSettings().value(kRecentSetting).toStringList()) {
      menu->addAction(one_line(path).replace('&', "&&"), &actions,
                      [&actions, path] { actions.open_file(native_path(path)); });
    }
    menu->setEnabled(!menu->isEmpty());
  };
  QObject::connect(&actions.document, &Document::file_opened, menu,
                   [list](const std::string& source) {
                     const QFileInfo file(QFile::decodeName(source.c_str()));
                     if (!file.isFile()) return;
                     QStringList recent = QSettings().value(kRecentSetting).toStringList();
                     recent.removeAll(file.absoluteFilePath());
                     recent.prepend(file.absoluteFilePath());
                     QSettings().setValue(kRecentSetting, recent.mid(0, kMostRecent));
                     list();
                   });
  list();
}

}  // namespace

void export_table(Actions& actions, TableContent content, const std::function<ListRows()>& rows) {
  const bool of_edges = content == TableContent::kEdges;
  choose_data_file(actions, of_edges ? "Export Edge Table" : "Export Vertex Table",
                   of_edges ? "-edges" : "-vertices", {"CSV (*.csv)", "TSV (*.tsv)"}, content,
                   rows);
}

void add_file_menu(Actions& actions) {
  Document& document = actions.document;
  QMenu* const menu = actions.add_menu("&File");
  actions
      .add(menu, {"open", "&Open…", {QKeySequence::Open}, Need::kNothing},
           [&actions] {
             choose_to_read(actions.window, "Open a Graph, a Project or a Lesson",
                            [&actions](const std::string& path) { actions.open_file(path); });
           })
      ->setIconText("Open");
  actions.add(menu, {"import", "&Import a Table of Edges…", {}, Need::kNothing}, [&actions] {
    choose_to_read(actions.window, "Import a Table of Edges", [&actions](const std::string& path) {
      open_with_preview(actions.document, path, &actions.window, true);
    });
  });
  add_recent_files(actions, menu->addMenu("Open &Recent"));
  QMenu* const sample_menu = menu->addMenu("Open a Sa&mple");
  for (const Sample& sample : samples()) {
    actions.add(sample_menu, {sample.icon, sample.name, {}, Need::kNothing}, [&document, &sample] {
      document.when_work_is_safe([&] { document.open_sample(sample.source, sample.name); });
    });
  }
  actions.add(menu, {"sketch", "&New Sketch", {QKeySequence::New}, Need::kNothing}, [&actions] {
    actions.document.when_work_is_safe([&actions] { start_sketch(actions); });
  });
  actions.add(menu, {"generate", "Genera&te a Graph…", {}, Need::kNothing},
              [&actions] { (new GeneratorDialog(actions.document, &actions.window))->open(); });
  actions.add(menu, {"join", "&Join a Table of Vertices…"}, [&actions] {
    choose_to_read(actions.window, "Join a Table of Vertices", [&actions](const std::string& path) {
      (new JoinDialog(actions.document, path, Element::kVertex, &actions.window))->open();
    });
  });
  actions.add(menu, {"join edges", "Join a Ta&ble onto the Edges…"}, [&actions] {
    choose_to_read(
        actions.window, "Join a Table onto the Edges", [&actions](const std::string& path) {
          (new JoinDialog(actions.document, path, Element::kEdge, &actions.window))->open();
        });
  });
  menu->addSeparator();
  actions.add(menu, {"save", "&Save", {QKeySequence::Save}},
              [&actions] { save_work(actions.document, actions.canvas); });
  actions.add(menu, {"save as", "Save &As…", {{"Ctrl+Shift+S"}}},
              [&actions] { save_work_as(actions.document, actions.canvas); });
  follow_project(actions.window, document, actions.canvas);
  menu->addSeparator();
  add_figure_exports(actions, menu);
  add_data_exports(actions, menu);
  menu->addSeparator();
  actions.add(menu, {"quit", "&Quit", {{"Ctrl+Q"}}, Need::kNothing},
              [&actions] { actions.window.close(); });
}

}  // namespace weft
