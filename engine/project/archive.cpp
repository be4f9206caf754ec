#include "engine/project/archive.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "engine/exec/cpu/primitives.h"
#include "engine/graph/builder.h"
#include "engine/io/output_file.h"
#include "engine/io/words.h"

namespace weft {
namespace {

static_assert(std::endian::native == std::endian::little, "arrays are saved as they lie in memory");

using Checksum = std::uint32_t;

constexpr std::size_t kPieceBytes = std::size_t{1} << 18;  // checked while it is in the cache
constexpr std::uint64_t kFirstSection = kArchiveMark.size() + sizeof kArchiveVersion;

struct SectionHead {
  char name[20];      ///< Padded with zeros.
  Checksum checksum;  ///< Of the head, with a zero here.
  std::uint64_t size;
};
static_assert(sizeof(SectionHead) == 32);

template <class T>
std::string_view bytes_of(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

Checksum checksum_of(std::string_view bytes, Checksum before = 0) {
  return crc32_z(before, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

Checksum checksum_of(SectionHead head) {
  head.checksum = 0;
  return checksum_of(bytes_of(head));
}

}  // namespace

ArchiveWriter::ArchiveWriter(OutputFile& output, Progress& progress)
    : output_(output), progress_(progress) {
  output_ << kArchiveMark << bytes_of(kArchiveVersion);
}

void ArchiveWriter::add(std::string_view name, std::string_view bytes) {
  SectionHead head{.name = {}, .checksum = 0, .size = bytes.size()};
  name.copy(head.name, sizeof head.name);
  head.checksum = checksum_of(head);
  output_ << bytes_of(head);
  Checksum checksum = 0;
  for (std::size_t start = 0; start < bytes.size(); start += kPieceBytes) {
    progress_.throw_if_cancelled();
    const std::string_view piece = bytes.substr(start, kPieceBytes);
    checksum = checksum_of(piece, checksum);
    output_ << piece;
  }
  output_ << bytes_of(checksum);
}

ArchiveReader::Descriptor::~Descriptor() {
  if (number >= 0) close(number);
}

ArchiveReader::ArchiveReader(Context& host, std::string path)
    : host_(host), path_(std::move(path)), file_{open(path_.c_str(), O_RDONLY | O_CLOEXEC)} {
  struct stat status = {};
  if (file_.number < 0 || fstat(file_.number, &status) != 0) {
    throw InputError(path_, "cannot be opened: " + std::generic_category().message(errno));
  }
  file_size_ = status.st_size;
  read_version();
  find_sections();
}

void ArchiveReader::read_version() {
  std::string mark(std::min<std::uint64_t>(kArchiveMark.size(), file_size_), ' ');
  read_at(0, mark.data(), mark.size());
  if (!kArchiveMark.starts_with(mark)) throw InputError(path_, "this is not a Weft project");
  read_at(kArchiveMark.size(), &version_, sizeof version_);
  if (version_ == 0) fail("it has no version");
  if (version_ > kArchiveVersion) {
    throw InputError(path_, "a newer Weft saved this project, in format " +
                                std::to_string(version_) + "; this one reads up to format " +
                                std::to_string(kArchiveVersion));
  }
}

void ArchiveReader::find_sections() {
  std::uint64_t start = kFirstSection;
  while (!sections_.contains("end")) {
    host_.progress().throw_if_cancelled();
    SectionHead head{};
    read_at(start, &head, sizeof head);
    if (head.checksum != checksum_of(head)) {
      fail("the checksum at byte " + std::to_string(start) + " is wrong");
    }
    start += sizeof head;
    if (head.size > file_size_ || start + head.size + sizeof(Checksum) > file_size_) {
      fail("it is cut off");
    }
    const std::string name(head.name, std::ranges::find(head.name, '\0'));
    if (!sections_.emplace(name, Section{start, head.size}).second) fail("a section is repeated");
    start += head.size + sizeof(Checksum);
  }
  if (size_of("end") == 0) take("end", nullptr);
}

std::uint64_t ArchiveReader::size_of(const std::string& name) const {
  const auto found = sections_.find(name);
  if (found == sections_.end()) fail("a section is missing");
  require_room(host_, path_, static_cast<double>(found->second.size));
  return found->second.size;
}

void ArchiveReader::take(const std::string& name, void* bytes) {
  const Section section = sections_.extract(name).mapped();
  const std::size_t size = section.size;
  std::vector<Checksum> pieces(divide_up(size, kPieceBytes));
  cpu::for_each_chunk(host_, size, kPieceBytes, [&](std::size_t begin, std::size_t end, unsigned) {
    char* const piece = static_cast<char*>(bytes) + begin;
    read_at(section.start + begin, piece, end - begin);
    pieces[begin / kPieceBytes] = checksum_of({piece, end - begin});
  });
  Checksum found = 0;
  for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
    found = crc32_combine(found, pieces[piece], std::min(kPieceBytes, size - piece * kPieceBytes));
  }
  Checksum stated = 0;
  read_at(section.start + size, &stated, sizeof stated);
  if (found != stated) {
    fail("the checksum at byte " + std::to_string(section.start + size) + " is wrong");
  }
  bytes_taken_ += size;
  host_.progress().advance(static_cast<double>(bytes_taken_) / file_size_);
}

void ArchiveReader::read_at(std::uint64_t start, void* bytes, std::uint64_t size) const {
  for (std::uint64_t done = 0; done < size;) {
    const ssize_t got =
        pread(file_.number, static_cast<char*>(bytes) + done, size - done, start + done);
    if (got == 0) fail("it is cut off");
    if (got < 0 && errno != EINTR) {
      throw InputError(path_, "cannot be read: " + std::generic_category().message(errno));
    }
    done += std::max<ssize_t>(got, 0);
  }
}

void ArchiveReader::fail(const std::string& damage) const {
  const std::string previous = path_ + std::string(kPreviousCopyEnding);
  std::error_code unreadable;
  throw InputError(path_, "the project is damaged: " + damage +
                              (std::filesystem::exists(previous, unreadable)
                                   ? "; the copy from the save before is " + previous
                                   : ""));
}

bool has_project_name(const std::string& path) { return lower_case(path).ends_with(".weft"); }

bool is_project_file(const std::string& path) {
  std::error_code unreadable;
  if (path == "-" || !std::filesystem::is_regular_file(path, unreadable)) return false;
  std::string mark(kArchiveMark.size(), ' ');
  std::ifstream(path, std::ios::binary).read(mark.data(), std::ssize(mark));
  return mark == kArchiveMark || has_project_name(path);
}

}  // namespace weft
