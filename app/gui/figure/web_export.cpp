#include "app/gui/figure/web_export.h"

#include <QBuffer>
#include <QFileInfo>
#include <QJsonArray>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "app/gui/canvas/canvas.h"
#include "app/gui/figure/figure.h"
#include "app/gui/figure/pages.h"
#include "app/gui/model/document.h"
#include "app/gui/model/text.h"
#include "app/gui/project/output_device.h"
#include "app/gui/theme.h"
#include "engine/mining/cliques/maximal_list.h"
#include "engine/mining/explain.h"
#include "engine/mining/mined.h"
#include "engine/mining/row_set.h"
#include "render/earth.h"
#include "render/edge_lines.h"
#include "render/palette.h"

namespace weft {
namespace {

constexpr std::size_t kMostVertices = 100'000;
constexpr std::size_t kMostEdges = 300'000;
constexpr std::size_t kMostCurves = 60'000;
constexpr std::size_t kMostCells = 3'000'000;
constexpr std::size_t kMostEmbeddings = 2000;
/// The page's own plane is a picture of this size, which the whole graph fits.
constexpr Viewport kPlane{1000, 1000, 1};

template <class T>
QString packed(const std::vector<T>& values) {
  return QByteArray(reinterpret_cast<const char*>(values.data()),
                    std::ssize(values) * qsizetype{sizeof(T)})
      .toBase64();
}

/// Gathers what resources/web/graph.js reads.
class PageData {
 public:
  PageData(Document& document, Canvas& canvas)
      : presentation_(document.presentation()),
        scene_(current_scene(document, canvas)),
        look_(scene_.appearance()),
        projection_(scene_.projection(Camera::fitting(scene_.bounds(), kPlane), kPlane)),
        number_of_(scene_.graph().vertex_count(), kNoVertex) {
    scene_.set_highlight({});
    add_vertices();
    add_edges();
    add_words();
    add_legend(picture_font(canvas.font(), look_.text_scale));
    add_land();
    add_embeddings();
    data_["parts"] = parts_.join(' ');
  }

  const QJsonObject& data() const { return data_; }
  const std::vector<Vertex>& kept() const { return kept_; }

 private:
  void note_part(std::size_t kept, std::size_t all, const QString& what) {
    if (kept < all)
      parts_ << "This page holds " + count_text(kept) + " of the " + count_text(all) + ' ' + what +
                    '.';
  }

  void add_vertices() {
    kept_ = scene_.foremost(kMostVertices);
    note_part(kept_.size(), number_of_.size(), "vertices, the foremost");
    std::vector<float> discs;
    std::vector<Rgba> colours;
    std::vector<std::uint8_t> shapes;
    for (const Mark& mark : scene_.locate(kept_, projection_)) {
      number_of_[kept_[shapes.size()]] = static_cast<Vertex>(shapes.size());
      discs.insert(discs.end(), {mark.at.x, mark.at.y, mark.radius});
      colours.push_back(mark.colour);
      shapes.push_back(mark.shape());
    }
    data_ = {{"discs", packed(discs)}, {"colours", packed(colours)}, {"shapes", packed(shapes)}};
  }

  void add_edges() {
    Context& context = scene_.context();
    // They are shuffled, so the first are a fair sample.
    std::vector<Edge> edges;
    std::vector<Vertex> numbers;
    for (Offset first = 0; first < scene_.edges().count && edges.size() < kMostEdges;
         first += kMostEdges) {
      Offset place = first;
      for (const Edge edge : download(context, scene_.edges().first + first,
                                      std::min(kMostEdges, scene_.edges().count - first))) {
        const Offset number = scene_.shuffle().number_at(place++);
        if (number_of_[edge.from] == kNoVertex || number_of_[edge.to] == kNoVertex ||
            edges.size() == kMostEdges)
          continue;
        edges.push_back({number_of_[edge.from], number_of_[edge.to]});
        numbers.push_back(static_cast<Vertex>(number));
      }
    }
    note_part(edges.size(), scene_.edges().count, "edges");
    EdgeLines lines{.routing = numbers.size() <= kMostCurves ? scene_.routing() : Routing()};
    lines.own = numbered_lines(context, scene_.edges(), scene_.shuffle(), upload(context, numbers),
                               scene_.edge_style(), canvas_palette());
    lines.edges = {lines.own.edges.data(), lines.own.edges.size()};
    lines.looks = lines.own.looks.data();
    edges = download(context, lines.own.edges);
    for (Edge& edge : edges) edge = {number_of_[edge.from], number_of_[edge.to]};
    data_["edges"] = packed(edges);
    data_["directed"] = scene_.graph().directed;
    data_["arrows"] = scene_.graph().directed && look_.arrows;
    data_["edgeWidth"] = line_width(scene_);
    data_["edgeOpacity"] = scene_.edge_opacity() * (scene_.edge_style().colouring.values ? 1.6 : 1);
    add_ways(download(context, lines.marks(context, scene_.unlit_arrays(), projection_)),
             lines.routing);
  }

  /// A way that is not straight is its points in sixteenths. The least number lifts the pen, and
  /// the greatest ends the way.
  void add_ways(const std::vector<Mark>& marks, const Routing& routing) {
    using Limits = std::numeric_limits<std::int16_t>;
    std::vector<Rgba> colours;
    std::vector<float> widths;
    std::vector<std::int16_t> ways;
    const auto add_point = [&](Point at) {
      for (const float value : {at.x, at.y})
        ways.push_back(
            static_cast<std::int16_t>(std::lround(std::clamp(16 * value, -32000.F, 32000.F))));
    };
    const std::size_t per_edge = 2 * std::size_t{routing.pieces()};
    for (std::size_t first = 0; first < marks.size(); first += per_edge) {
      const std::span<const Mark> way(&marks[first], per_edge);
      colours.push_back(blend(way.front().colour, way.back().colour, 0.5F));
      widths.push_back(way.front().radius);
      if (routing.is_plain()) continue;
      Point pen{NAN, NAN};
      for (std::size_t index = 0; index < per_edge; index += 2) {
        if (norm(way[index + 1].at - way[index].at) == 0) continue;
        if (!(norm(way[index].at - pen) < 0.01F)) {
          ways.push_back(Limits::min());
          add_point(way[index].at);
        }
        add_point(pen = way[index + 1].at);
      }
      ways.push_back(Limits::max());
    }
    data_["edgeColours"] = packed(colours);
    data_["edgeWidths"] = packed(widths);
    data_["ways"] = packed(ways);
  }

  void add_words() {
    data_["title"] = to_qt(look_.title);
    data_["textSize"] = 13 * look_.text_scale;
    data_["labels"] = look_.labels == LabelRule::kInView ? -1
                      : look_.labels == LabelRule::kTop  ? static_cast<int>(look_.label_count)
                                                         : 0;
    const std::vector<Vertex> noted = noted_vertices(look_, scene_);
    QJsonArray notes;
    for (std::size_t number = 0; number < noted.size(); ++number) {
      const Annotation& note = look_.notes[number];
      if (!note.vertex.empty() && noted[number] == kNoVertex) continue;
      const Point at =
          projection_(note.vertex.empty() ? Point{note.x, note.y} : scene_.position(noted[number]));
      notes.append(QJsonObject{{"text", to_qt(note.text)},
                               {"x", at.x},
                               {"y", at.y},
                               {"right", note.right},
                               {"down", note.down}});
    }
    data_["notes"] = notes;
    QJsonArray groups;
    for (const VertexLabel& label : choose_labels(presentation_, scene_, projection_)) {
      const Point at = projection_(scene_.position(label.vertex));
      if (label.names_group)
        groups.append(QJsonObject{{"text", label.text}, {"x", at.x}, {"y", at.y}});
    }
    data_["groups"] = groups;
  }

  void add_legend(QFont font) {
    const Legend legend =
        describe_picture(presentation_, scene_, projection_, LegendScope::kWithFacts);
    if (legend.empty()) return;
    font.setFamily("sans-serif");
    QBuffer file;
    const auto page = open_svg(file, legend_size(legend, font).toSize(), kPixelsPerInch, "Legend");
    QPainter painter(page.get());
    painter.setFont(font);
    paint_legend(painter, legend);
    painter.end();
    QStringList words;
    for (const LegendLine& line : legend) words << line.text + ' ' + line.value;
    data_["legend"] = data_url("image/svg+xml", file.data());
    data_["legendText"] = words.join("; ");
  }

  void add_land() {
    if (!shows_earth(scene_)) return;
    // Wide enough for any window, and magnified for the finer coastlines.
    constexpr float kFiner = 4;
    Projection fine = projection_;
    fine.scale *= kFiner;
    fine.width = fine.height = static_cast<int>(3 * kFiner * kPlane.width);
    const QPainterPath land = land_in(scene_, fine);
    QString path;
    for (int index = 0; index < land.elementCount(); ++index) {
      const QPainterPath::Element point = land.elementAt(index);
      path += QString::asprintf("%c%.2f %.2f", point.isMoveTo() ? 'M' : 'L',
                                point.x / kFiner - kPlane.width, point.y / kFiner - kPlane.height);
    }
    data_["land"] = QJsonObject{{"path", path},
                                {"fill", to_qt(canvas_palette().land).name()},
                                {"coast", to_qt(canvas_palette().coast).name()}};
  }

  void add_embedding(QJsonArray& list, std::span<const Vertex> vertices,
                     const std::vector<std::pair<Vertex, Vertex>>& arcs) const {
    if (std::ranges::any_of(vertices,
                            [&](Vertex vertex) { return number_of_[vertex] == kNoVertex; }))
      return;
    QJsonArray members;
    QJsonArray ends;
    for (const Vertex vertex : vertices) members.append(qint64{number_of_[vertex]});
    for (const auto& [from, to] : arcs) ends << qint64{number_of_[from]} << qint64{number_of_[to]};
    list.append(QJsonObject{{"vertices", members}, {"ends", ends}});
  }

  void add_embeddings() {
    const Finding* const finding = presentation_.finding();
    if (finding == nullptr || !finding->result.mined) return;
    QJsonArray list;
    double total = 0;
    if (const std::shared_ptr<const MaximalList>& cliques = finding->result.mined->cliques) {
      for (auto size = static_cast<Vertex>(cliques->of_size().size()); size-- > cliques->least();) {
        total += static_cast<double>(cliques->of_size()[size]);
        for (Offset index = 0; cliques->lists(size) && index < cliques->of_size()[size] &&
                               std::cmp_less(list.size(), kMostEmbeddings);
             ++index)
          add_embedding(list, cliques->clique(size, index), {});
      }
    } else if (const std::shared_ptr<const Listing> listing = presentation_.listing()) {
      const RowSet set(*listing, listing->query.depth);
      const Rows rows =
          set.read(scene_.context(), 0, std::min<Offset>(set.size(), kMostEmbeddings));
      total = static_cast<double>(listing->levels.back().valid);
      for (std::size_t index = 0; index < rows.size(); ++index)
        add_embedding(list, {rows[index].vertices, rows.width},
                      arcs_of(scene_.graph(), listing->query, rows[index]));
    }
    if (static_cast<double>(list.size()) < total)
      parts_ << "This page holds " + count_text(list.size()) + " of the " + amount_text(total) +
                    " embeddings.";
    data_["embeddings"] = list;
    data_["listTitle"] = to_qt(finding->title());
  }

  const Presentation& presentation_;
  Scene scene_;
  Appearance look_;
  Projection projection_;
  std::vector<Vertex> kept_;  // the foremost first
  std::vector<Vertex> number_of_;
  QJsonObject data_;
  QStringList parts_;
};

/// Hidden columns stay behind, since the page goes to someone else.
void add_values(QJsonObject& data, const Graph& graph, const std::vector<ListedColumn>& columns,
                const Appearance& look, const std::vector<Vertex>& kept, const Progress& progress) {
  const auto texts = [&](const auto& text_of) {
    progress.throw_if_cancelled();
    QJsonArray cells;
    for (const Vertex vertex : kept) cells.append(text_of(vertex));
    return cells;
  };
  const ListedColumn* const labels = find_column(columns, Element::kVertex, look.label_text);
  data["ids"] = texts([&](Vertex vertex) { return to_qt(graph.ids[vertex]); });
  data["names"] = texts([&](Vertex vertex) {
    return labels != nullptr ? cell_text(*labels, vertex) : to_qt(graph.display_name(vertex));
  });
  QJsonArray values;
  std::size_t wanted = 0;
  for (const ListedColumn& column : columns) {
    if (column.element != Element::kVertex || column.origin == ListedColumn::Origin::kHierarchy ||
        is_hidden(look, column) || ++wanted * kept.size() > kMostCells)
      continue;
    values.append(QJsonObject{{"name", to_qt(column.name)}, {"cells", texts([&](Vertex vertex) {
                                                               return cell_text(column, vertex);
                                                             })}});
  }
  if (std::cmp_less(values.size(), wanted))
    data["parts"] = data["parts"].toString() + " This page holds " + count_text(values.size()) +
                    " of the " + count_text(wanted) + " columns.";
  data["columns"] = values;
}

}  // namespace

std::shared_ptr<Job> export_web_page(Document& document, Canvas& canvas, const QString& path) {
  const auto data = std::make_shared<QJsonObject>();
  std::vector<Vertex> kept;
  std::exception_ptr failure;
  try {
    const PageData page(document, canvas);
    *data = page.data();
    kept = page.kept();
  } catch (const std::exception&) {
    failure = std::current_exception();  // for the job, which a script waits for
  }
  const Presentation& presentation = document.presentation();
  auto work = [=, graph = presentation.shared_graph(), columns = presentation.columns(),
               look = document.appearance(), name = document.name(),
               inputs = document.inputs()](Context& context) {
    if (failure) std::rethrow_exception(failure);
    OutputDevice file(path, inputs);
    add_values(*data, *graph, columns, look, kept, context.progress());
    file.write(web_page("graph", to_qt(look.title.empty() ? name : look.title), *data));
    file.commit();
  };
  const std::string file_name = QFileInfo(path).fileName().toStdString();
  return document.run_aside(
      "Exporting " + file_name, false, std::move(work), [&document, data, file_name] {
        const std::string parts = (*data)["parts"].toString().trimmed().toStdString();
        if (!parts.empty()) emit document.noted("Exported " + file_name, {parts});
      });
}

}  // namespace weft
