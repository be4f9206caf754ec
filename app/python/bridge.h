#pragma once

// What the Python package calls, through ctypes. A call and its answer are JSON, in which an array
// is its address and its size, and an object of the engine is the address of the Reply that holds
// it.

#include <memory>
#include <mutex>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <vector>

#include "app/command/session.h"
#include "engine/project/inputs.h"

namespace weft::python {

using Json = nlohmann::json;

/// An answer, with all that it points to.
struct Reply {
  std::string text;
  std::shared_ptr<void> object;
  std::vector<std::shared_ptr<const void>> arrays;
};

/// A `weft.Network`.
struct OpenGraph : Session {
  using Session::Session;

  std::mutex mutex;
  Inputs inputs;
  std::map<std::string, std::string> stamps;  ///< Of the projects that it has read or written.
};

struct Call {
  const Json& arguments;
  Reply& reply;
  std::shared_ptr<Progress> progress;

  const Json& operator[](const char* name) const { return arguments.at(name); }

  /// What an earlier call left in its reply.
  template <class T>
  T& object(const char* name) const {
    return *static_cast<T*>(at_address<Reply>(arguments.at(name))->object.get());
  }
  /// It is locked for the call.
  OpenGraph& graph() const { return object<OpenGraph>("graph"); }

  /// The reply keeps the array alive.
  template <class T>
  Json lend(SharedArray<T> values) const {
    const auto kept = std::make_shared<SharedArray<T>>(std::move(values));
    reply.arrays.push_back(kept);
    const char* const kind = std::is_floating_point_v<T> ? "f" : std::is_signed_v<T> ? "i" : "u";
    return {{"address", reinterpret_cast<std::uintptr_t>(kept->data())},
            {"size", kept->size()},
            {"dtype", kind + std::to_string(sizeof(T))}};
  }
  template <class T>
  Json lend(std::vector<T> values) const {
    return lend(SharedArray<T>(std::move(values)));
  }

  template <class T>
  static const T* at_address(const Json& address) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): JSON has no pointers
    return reinterpret_cast<const T*>(address.get<std::uintptr_t>());
  }
};

template <class T>
std::span<const T> array_of(const Json& array) {
  return {Call::at_address<T>(array.at("address")), array.at("size").get<std::size_t>()};
}

// columns.cpp
Texts texts_of(const Json& list);
/// If it is `borrowed`, its numbers stay in Python's memory.
Column column_of(const Json& column, bool borrowed);
Json describe(const Call& call, const Column& column);
Json describe(const Call& call, const Table& table);
/// As whole numbers if the call's `as_numbers` is set and each spells one; else as a list.
Json describe_ids(const Call& call, const Graph& graph);

// catalogue.cpp
Json list_catalogue(const Call& call);
Json count_gpus(const Call& call);

// opening.cpp
Json open_file(const Call& call);
Json guess_roles(const Call& call);
Json open_arrays(const Call& call);

// graph.cpp
Json summarise_graph(const Call& call);
Json list_vertices(const Call& call);
Json list_rows(const Call& call);
Json set_column(const Call& call);
Json remove_column(const Call& call);
Json set_filters(const Call& call);

// saving.cpp
Json save(const Call& call);
Json save_copy(const Call& call);

// results.cpp
Json analyse(const Call& call);
Json recall_result(const Call& call);
Json list_result_vertices(const Call& call);
Json list_result_edges(const Call& call);
Json write_result_table(const Call& call);
Json plan_portions(const Call& call);
Json work_on_portion(const Call& call);
Json finish_portions(const Call& call);

// embeddings.cpp
Json start_embeddings(const Call& call);
Json next_embeddings(const Call& call);

}  // namespace weft::python
