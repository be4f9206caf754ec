#include "engine/io/entities.h"

#include <unicode/unistr.h>
#include <unicode/utf.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <map>

#include "engine/io/words.h"

namespace weft {
namespace {

constexpr std::uint32_t kFirstLatin1 = 160;
constexpr std::string_view kLatin1Names =
    "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn "
    "sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave "
    "Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml "
    "ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN "
    "szlig agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml igrave "
    "iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave uacute "
    "ucirc "
    "uuml yacute thorn yuml";

/// 0 if `name` is no entity.
std::uint32_t code_point_of(std::string_view name) {
  static const auto kNamed = [] {
    std::map<std::string_view, std::uint32_t> named{
        {"quot", '"'}, {"amp", '&'}, {"apos", '\''}, {"lt", '<'}, {"gt", '>'}};
    std::uint32_t code = kFirstLatin1;
    for (const std::string_view latin1 : split_words(kLatin1Names)) named[latin1] = code++;
    return named;
  }();
  if (!name.starts_with('#')) return kNamed.contains(name) ? kNamed.at(name) : 0;
  const bool hexadecimal = name.starts_with("#x") || name.starts_with("#X");
  name.remove_prefix(hexadecimal ? 2 : 1);
  std::uint32_t code = 0;
  const char* const stop =
      std::from_chars(name.begin(), name.end(), code, hexadecimal ? 16 : 10).ptr;
  return stop == name.end() ? code : 0;
}

bool append_as_utf8(std::uint32_t code, std::string& text) {
  if (code == 0 || code > 0x10FFFF || U_IS_SURROGATE(code)) return false;
  icu::UnicodeString(static_cast<UChar32>(code)).toUTF8String(text);
  return true;
}

}  // namespace

std::string decode_entities(std::string_view text) {
  constexpr std::size_t kLongestEntity = 12;
  std::string decoded;
  for (std::size_t start = text.find('&'); start != std::string::npos; start = text.find('&')) {
    decoded += text.substr(0, start);
    text.remove_prefix(start + 1);
    const std::size_t end = text.substr(0, kLongestEntity).find(';');
    if (end != std::string::npos && append_as_utf8(code_point_of(text.substr(0, end)), decoded)) {
      text.remove_prefix(end + 1);
    } else {
      decoded += '&';
    }
  }
  return decoded.append(text);
}

std::string encode_entities(std::string_view text) {
  const auto wide = icu::UnicodeString::fromUTF8({text.data(), static_cast<int>(text.size())});
  std::string encoded;
  for (int place = 0; place < wide.length(); place = wide.moveIndex32(place, 1)) {
    const UChar32 code = wide.char32At(place);
    if (code == '"' || code == '&') {
      encoded += code == '"' ? "&quot;" : "&amp;";
    } else if (code < ' ' || code > '~') {
      encoded.append("&#").append(std::to_string(code)).append(";");
    } else {
      encoded += static_cast<char>(code);
    }
  }
  return encoded;
}

}  // namespace weft
