// Compression, archives, workbooks and encodings.

#include <archive.h>
#include <archive_entry.h>

#include <random>

#include "tests/io/formats_test.h"

namespace weft::test {
namespace {

using namespace std::string_literals;
using Files = std::vector<std::pair<std::string, std::string>>;

std::string packed(int format, int filter, const Files& files) {
  std::string bytes;
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  archive_write_set_format(writer.get(), format);
  archive_write_add_filter(writer.get(), filter);
  archive_write_set_bytes_in_last_block(writer.get(), 1);
  archive_write_open(
      writer.get(), &bytes, nullptr,
      [](archive*, void* to, const void* block, std::size_t size) -> la_ssize_t {
        static_cast<std::string*>(to)->append(static_cast<const char*>(block), size);
        return static_cast<la_ssize_t>(size);
      },
      nullptr);
  for (const auto& [name, content] : files) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_filetype(entry.get(), AE_IFREG);
    archive_entry_set_size(entry.get(), std::ssize(content));
    archive_write_header(writer.get(), entry.get());
    archive_write_data(writer.get(), content.data(), content.size());
  }
  archive_write_close(writer.get());
  return bytes;
}

std::string compressed(int filter, const std::string& text) {
  return packed(ARCHIVE_FORMAT_RAW, filter, {{"", text}});
}
std::string zipped(const Files& files) {
  return packed(ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE, files);
}

/// As Excel writes them: texts are shared, and style 1 is a date's.
Files workbook_files(const std::string& rows) {
  const auto relation = [](const std::string& id, const std::string& type) {
    return "<Relationship Id='" + id + "' Type='x/" + type + "' Target='" + type + ".xml'/>";
  };
  return {
      {"xl/workbook.xml", "<workbook><sheets><sheet name='Ties' r:id='a'/></sheets></workbook>"},
      {"xl/_rels/workbook.xml.rels", "<Relationships>" + relation("a", "worksheet") +
                                         relation("b", "sharedStrings") + relation("c", "styles") +
                                         "</Relationships>"},
      {"xl/sharedStrings.xml",
       "<sst><si><r><t>A, "
       "</t></r><r><t>B</t></r><rPh><t>ab</t></rPh></si><si><t>#c_x005F_</t></si></sst>"},
      {"xl/styles.xml",
       "<styleSheet><cellXfs><xf numFmtId='0'/><xf numFmtId='14'/></cellXfs></styleSheet>"},
      {"xl/worksheet.xml", "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"}};
}

constexpr const char* kRow =
    "<row r='3'><c r='B3' t='s'><v>0</v></c><c t='s'><v>1</v></c><c r='D3' "
    "s='1'><v>43831.5</v></c></row>";

TEST_F(Formats, CompressedFilesReadWholeAndNoticeDamage) {
  const auto graph = load_graph(*host, "random:3000x30000").graph;
  const std::string expected = outcome_of(save(*graph, "g.mtx"));
  for (const int filter :
       {ARCHIVE_FILTER_GZIP, ARCHIVE_FILTER_ZSTD, ARCHIVE_FILTER_XZ, ARCHIVE_FILTER_BZIP2}) {
    SCOPED_TRACE(filter);
    const std::string bytes = compressed(filter, folder.read("g.mtx"));
    EXPECT_TRUE(outcome(bytes) == expected);
    EXPECT_THAT(outcome(bytes.substr(0, bytes.size() - 3)).substr(0, 200), HasSubstr("cut off"));
    EXPECT_THAT(outcome(bytes + bytes).substr(0, 200),
                HasSubstr("line 30004: the size line promises"));
  }
  for (std::string bytes : {compressed(ARCHIVE_FILTER_GZIP, "a b\n"), zipped({{"g", "a b\n"}})}) {
    const bool is_zip = bytes.starts_with("PK");
    bytes[is_zip ? bytes.find("PK\x07\x08") + 4 : bytes.size() - 8] ^= 1;  // its checksum
    if (is_zip) bytes[bytes.find("PK\x01\x02") + 16] ^= 1;
    EXPECT_THAT(outcome(bytes), HasSubstr("damaged"));
  }
}

TEST_F(Formats, AnArchiveGivesItsOneGraphOrAsksWhich) {
  const Files download{
      {"README.txt", "see us"}, {"__MACOSX/._g.csv", "x y"}, {"data/g.csv", "a,b\n"}};
  const std::string years = zipped({{"2019.csv", "a,b\n"}, {"old/2020.csv", "b,c\n"}});
  expect_graphs({
      {zipped(download), "a-b"},
      {packed(ARCHIVE_FORMAT_TAR_USTAR, ARCHIVE_FILTER_XZ, download), "a-b"},
      {zipped({{"g.sif.gz", compressed(ARCHIVE_FILTER_GZIP, "a binds b\n")}}), "a-b"},
      {zipped({{"g.xlsx", zipped(workbook_files(kRow))}}), "#c_-A, B"},
  });
  expect_errors({{years, ": the archive holds '2019.csv', 'old/2020.csv'; name one with --member"},
                 {zipped({{"g.csv", "a,b,1\nb,c,x\n"}}), ", g.csv, line 2: the weight"},
                 {zipped({{"in.zip", years}}), ", in.zip: this is an archive within"}});
  EXPECT_EQ(
      attributes(
          load(zipped({{"nodes.csv", "id,age\nb,7\n"}, {"edges.csv", "a,b\n"}})).graph->attributes),
      "age:integer=|7");
  options.input.member = "2020.csv";
  EXPECT_EQ(outcome(years), "b-c");
  options.input.member = "2021.csv";
  EXPECT_THAT(outcome(years), HasSubstr("there is no file '2021.csv'; the files are"));
}

TEST_F(Formats, AWorkbookHasSharedTextsAndDates) {
  const auto graph = load(zipped(workbook_files(kRow))).graph;
  EXPECT_EQ(describe(*graph), "#c_-A, B");
  EXPECT_EQ(attributes(graph->edge_attributes), "time:time=2020-01-01 12:00:00");
  expect_errors({{zipped(workbook_files(kRow + "<row r='7'><c r='B7'><f>B3</f><v/></c></row>"s)),
                  ", sheet 'Ties', line 7: the formula in cell 'B7' was never worked out"},
                 {zipped(workbook_files("")), ": the workbook is empty"}});
}

TEST_F(Formats, ADamagedWorkbookGivesAGraphOrAMessage) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    Files files = workbook_files(kRow);
    std::string& text = files[random() % files.size()].second;
    text[random() % text.size()] = "0129AZ-'x."[random() % 10];
    const std::string result = outcome(zipped(files));
    EXPECT_TRUE(result.starts_with("input") || result.find('-') != std::string::npos) << result;
  }
}

TEST_F(Formats, WhatUnpacksPastTheLimitIsRefused) {
  const std::string comment = compressed(ARCHIVE_FILTER_ZSTD, "#" + repeated("x", 1 << 20) + "\n");
  EXPECT_THAT(refusal(repeated(comment, 600)), HasSubstr("unpacks to more than the limit"));
  EXPECT_THAT(refusal(repeated(compressed(ARCHIVE_FILTER_ZSTD, repeated("x", 1 << 20)), 300)),
              HasSubstr("longer than the limit of 256"));
  // Only the header says so, which shows that nothing is unpacked first.
  std::string bytes = zipped(workbook_files(kRow));
  bytes.replace(bytes.find("PK\x01\x02") + 24, 4, "\0\0\0\x70"s);
  bytes.replace(22, 4, "\0\0\0\x70"s);
  EXPECT_THAT(refusal(bytes), HasSubstr("unpacks to more than the limit"));
}

TEST_F(Formats, TextIsUnicodeUnlessItsEncodingIsNamed) {
  const std::string anna = "b c\n\xC0\xED\xED\xE0 b\n";
  expect_errors(
      {{anna, ", line 2: this is text in another encoding than UTF-8; name that with --encoding"},
       {"a\0 \0b\0"s, ", line 1: this is binary data"}});
  options.input.encoding = "windows-1251";
  expect_graphs({{anna, "b-c b-Анна"}, {"\xEF\xBB\xBFé b\n", "b-é"}});
  options.input.encoding = "gbk";
  EXPECT_EQ(load("a " + repeated("\xBC\xD7", 400'001) + " \n").graph->ids[1],
            repeated("甲", 400'001));
  options.input.encoding = "klingon";
  EXPECT_THAT(outcome(anna), HasSubstr("there is no encoding 'klingon'"));
}

}  // namespace
}  // namespace weft::test
