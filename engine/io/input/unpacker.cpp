#include "engine/io/input/unpacker.h"

#define ZLIB_CONST
#include <archive.h>
#include <archive_entry.h>
#include <zlib.h>

#include <algorithm>
#include <clocale>
#include <new>
#include <utility>

#include "engine/io/input/encoding.h"

namespace weft {
namespace {

/// libarchive unpacks gzip too, but does not compare its checksum.
class GzipStream : public ByteStream {
 public:
  GzipStream(std::unique_ptr<ByteStream> packed, std::string_view first_block)
      : packed_(std::move(packed)), unread_(first_block) {
    constexpr int kGzipWindow = 16 + MAX_WBITS;
    if (inflateInit2(&stream_, kGzipWindow) != Z_OK) throw std::bad_alloc();
  }
  ~GzipStream() override { inflateEnd(&stream_); }

  std::string_view next() override {
    stream_.next_out = reinterpret_cast<Bytef*>(block_.data());
    stream_.avail_out = static_cast<uInt>(block_.size());
    while (stream_.avail_out != 0 && damage_ == nullptr && step()) {
    }
    if (stream_.avail_out == block_.size() && damage_ != nullptr) throw DamagedBytes(damage_);
    return {block_.data(), block_.size() - stream_.avail_out};
  }

 private:
  /// False at the end.
  bool step() {
    if (unread_.empty()) unread_ = packed_->next();
    if (status_ == Z_STREAM_END) {
      if (unread_.empty()) return false;
      while (unread_.starts_with('\0')) unread_.remove_prefix(1);  // padding, as on a tape
      if (unread_.empty()) return true;
      inflateReset(&stream_);
    }
    stream_.next_in = reinterpret_cast<const Bytef*>(unread_.data());
    stream_.avail_in = static_cast<uInt>(unread_.size());
    status_ = inflate(&stream_, Z_NO_FLUSH);
    unread_.remove_prefix(unread_.size() - stream_.avail_in);
    if (status_ != Z_OK && status_ != Z_STREAM_END) {
      damage_ = status_ == Z_BUF_ERROR ? "the gzip data stops short, so the file is cut off"
                                       : "the gzip data is damaged, here or further on";
    }
    return true;
  }

  std::unique_ptr<ByteStream> packed_;
  std::string_view unread_;
  std::string block_ = std::string(std::size_t{1} << 17, '\0');
  z_stream stream_{};
  int status_ = Z_OK;
  const char* damage_ = nullptr;
};

/// libarchive gives names in the thread's locale, and drops those that it cannot spell.
int read_header_as_utf8(archive* source, archive_entry*& entry) {
  static auto* const kUtf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  auto* const before = uselocale(kUtf8);
  const int status = archive_read_next_header(source, &entry);
  if (status == ARCHIVE_OK || status == ARCHIVE_WARN) archive_entry_pathname(entry);
  uselocale(before);
  return status;
}

}  // namespace

Unpacker::Unpacker(const InputFile& file, std::unique_ptr<ByteStream> packed)
    : file_(file),
      packed_(std::move(packed)),
      first_block_(packed_->next()),
      archive_(archive_read_new(), archive_read_free) {
  if (!archive_) throw std::bad_alloc();
  if (first_block_->starts_with("\x1F\x8B")) {
    packed_ = std::make_unique<GzipStream>(std::move(packed_), *first_block_);
    first_block_.reset();
  }
  for (const auto support : {archive_read_support_filter_bzip2, archive_read_support_filter_xz,
                             archive_read_support_filter_zstd, archive_read_support_format_zip,
                             archive_read_support_format_tar, archive_read_support_format_raw,
                             archive_read_support_format_empty}) {
    support(archive_.get());
  }
  archive_read_set_callback_data(archive_.get(), this);
  // An exception must not pass through libarchive, which is C.
  archive_read_set_read_callback(archive_.get(),
                                 [](archive*, void* data, const void** bytes) -> la_ssize_t {
                                   Unpacker& self = *static_cast<Unpacker*>(data);
                                   try {
                                     const std::string_view block = self.next_packed();
                                     *bytes = block.data();
                                     return std::ssize(block);
                                   } catch (...) {
                                     self.failure_ = std::current_exception();
                                     return ARCHIVE_FATAL;
                                   }
                                 });
  if (packed_->can_seek() && first_block_.value_or("").starts_with("PK")) {
    archive_read_set_seek_callback(
        archive_.get(), [](archive*, void* data, la_int64_t offset, int whence) {
          return static_cast<Unpacker*>(data)->packed_->seek(offset, whence);
        });
  }
  check(archive_read_open1(archive_.get()));
}

std::string_view Unpacker::next_packed() {
  file_.check_unpacked_size(0);  // for a cancel, while a large file is passed over
  const std::optional<std::string_view> first = std::exchange(first_block_, std::nullopt);
  return first ? *first : packed_->next();
}

void Unpacker::check(int status) const {
  if (failure_) std::rethrow_exception(failure_);
  if (status >= ARCHIVE_OK) return;
  const char* const cause = archive_error_string(archive_.get());
  throw DamagedBytes("the packed data is damaged or cut off" +
                     (cause != nullptr ? " (" + as_valid_utf8(cause) + ")" : ""));
}

std::optional<std::string> Unpacker::next_file() {
  for (archive_entry* entry = nullptr;;) {
    const int status = read_header_as_utf8(archive_.get(), entry);
    check(status == ARCHIVE_WARN ? ARCHIVE_OK : status);
    if (status == ARCHIVE_EOF) return std::nullopt;
    if (!is_archive()) return "";
    // Files that are passed over have to be unpacked too.
    const std::uint64_t size = std::max<std::int64_t>(archive_entry_size(entry), 0);
    file_.check_unpacked_size(declared_bytes_ += size);
    const char* const name = archive_entry_pathname(entry);
    if (archive_entry_filetype(entry) != AE_IFREG || name == nullptr) continue;
    if (archive_entry_is_encrypted(entry) != 0) {
      throw DamagedBytes("the archive has a password; unpack it first");
    }
    return as_valid_utf8(name + (std::string_view(name).starts_with("./") ? 2 : 0));
  }
}

bool Unpacker::is_archive() const {
  const int format = archive_format(archive_.get()) & ARCHIVE_FORMAT_BASE_MASK;
  return format == ARCHIVE_FORMAT_ZIP || format == ARCHIVE_FORMAT_TAR;
}

std::string_view Unpacker::next() {
  const void* bytes = nullptr;
  std::size_t size = 0;
  for (la_int64_t offset = 0; size == 0;) {
    if (archive_format(archive_.get()) == ARCHIVE_FORMAT_EMPTY) return {};
    const int status = archive_read_data_block(archive_.get(), &bytes, &size, &offset);
    check(status);
    if (status == ARCHIVE_EOF) return {};
  }
  file_.check_unpacked_size(unpacked_bytes_ += size);
  return {static_cast<const char*>(bytes), size};
}

}  // namespace weft
