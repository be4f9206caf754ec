#include "app/gui/figure/gif_file.h"

#include <gif_lib.h>

#include <array>
#include <unordered_map>

namespace weft {
namespace {

/// The last index stands for a pixel that is as in the frame before.
constexpr int kUnchanged = 255;

int distance(QRgb one, QRgb other) {
  return std::abs(qRed(one) - qRed(other)) + std::abs(qGreen(one) - qGreen(other)) +
         std::abs(qBlue(one) - qBlue(other));
}

/// The commonest colours, which keeps flat areas exact, but no two too alike.
std::vector<QRgb> choose_colours(const std::unordered_map<QRgb, int>& counts) {
  constexpr int kFlatArea = 150;
  std::vector<std::pair<int, QRgb>> ranked;
  ranked.reserve(counts.size());
  for (const auto& [colour, count] : counts) ranked.emplace_back(count, colour);
  std::ranges::sort(ranked, std::greater());
  std::vector<QRgb> chosen;
  for (const auto& entry : ranked) {
    if (chosen.size() == kUnchanged) break;
    const int least = entry.first >= kFlatArea ? 4 : 30;
    if (std::ranges::none_of(chosen,
                             [&](QRgb other) { return distance(entry.second, other) < least; }))
      chosen.push_back(entry.second);
  }
  return chosen;
}

int write_bytes(GifFileType* gif, const GifByteType* bytes, int count) {
  return static_cast<int>(static_cast<OutputDevice*>(gif->UserData)
                              ->write(reinterpret_cast<const char*>(bytes), count));
}

}  // namespace

GifFile::~GifFile() {
  if (gif_ != nullptr) EGifCloseFile(gif_, nullptr);
}

void GifFile::add(const QImage& frame, int milliseconds) {
  const bool first = gif_ == nullptr;
  if (first) {
    constexpr std::array<GifByteType, 3> kForever{1, 0, 0};
    gif_ = EGifOpen(&file_, write_bytes, nullptr);
    file_.check(gif_ != nullptr);
    EGifSetGifVersion(gif_, true);
    file_.check(EGifPutScreenDesc(gif_, frame.width(), frame.height(), 8, 0, nullptr) == GIF_OK &&
                EGifPutExtensionLeader(gif_, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
                EGifPutExtensionBlock(gif_, 11, "NETSCAPE2.0") == GIF_OK &&
                EGifPutExtensionBlock(gif_, kForever.size(), kForever.data()) == GIF_OK &&
                EGifPutExtensionTrailer(gif_) == GIF_OK);
  }
  const auto* const pixels = reinterpret_cast<const QRgb*>(frame.constBits());
  const auto* const before = reinterpret_cast<const QRgb*>(last_.constBits());
  std::vector<GifPixelType> indices(static_cast<std::size_t>(frame.width()) * frame.height(),
                                    kUnchanged);
  const auto changes = [&](std::size_t at) { return first || pixels[at] != before[at]; };

  std::unordered_map<QRgb, int> colours;  // first to their counts, then to their indices
  for (std::size_t at = 0; at < indices.size(); ++at) {
    if (changes(at)) ++colours[pixels[at]];
  }
  const std::vector<QRgb> chosen = choose_colours(colours);
  for (auto& entry : colours) {
    entry.second =
        static_cast<int>(std::ranges::min_element(
                             chosen, {}, [&](QRgb other) { return distance(entry.first, other); }) -
                         chosen.begin());
  }
  for (std::size_t at = 0; at < indices.size(); ++at) {
    if (changes(at)) indices[at] = static_cast<GifPixelType>(colours[pixels[at]]);
  }

  std::array<GifColorType, kUnchanged + 1> table{};
  std::ranges::transform(chosen, table.begin(), [](QRgb colour) {
    return GifColorType{static_cast<GifByteType>(qRed(colour)),
                        static_cast<GifByteType>(qGreen(colour)),
                        static_cast<GifByteType>(qBlue(colour))};
  });
  const ColorMapObject palette{table.size(), 8, false, table.data()};
  const GraphicsControlBlock control{DISPOSE_DO_NOT, false, milliseconds / 10, kUnchanged};
  std::array<GifByteType, 4> extension{};
  EGifGCBToExtension(&control, extension.data());
  file_.check(EGifPutExtension(gif_, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()) ==
                  GIF_OK &&
              EGifPutImageDesc(gif_, 0, 0, frame.width(), frame.height(), false, &palette) ==
                  GIF_OK &&
              EGifPutLine(gif_, indices.data(), static_cast<int>(indices.size())) == GIF_OK);
  last_ = frame;
}

void GifFile::commit() {
  file_.check(EGifCloseFile(std::exchange(gif_, nullptr), nullptr) == GIF_OK);
  file_.commit();
}

}  // namespace weft
