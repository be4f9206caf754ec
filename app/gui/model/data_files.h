#pragma once

// The document's tables, on their way from and to files.

#include <functional>
#include <memory>
#include <string>

#include "engine/explore/listed_column.h"
#include "engine/io/save.h"
#include "engine/io/vertex_table.h"

namespace weft {

class Document;
struct Job;
struct Result;

/// Adds a table's `columns`, or all of them, to the vertices or the edges that it names, and tells
/// of rows that name none.
std::shared_ptr<Job> join_table(Document& document, const std::string& path,
                                const JoinOptions& options = {}, Element element = Element::kVertex,
                                const std::vector<std::string>& columns = {});

/// The result must have a table.
std::shared_ptr<Job> export_result_table(Document& document, const Result& result,
                                         const std::string& path);

/// Gives, on a worker, the rows that a table is to have, in their order.
using ListRows = std::function<std::vector<RowNumber>(const Progress&)>;

/// Saves the visible graph with its attributes, its computed columns and its positions, in the
/// format that the path's extension names, and tells what that format could not hold.
std::shared_ptr<Job> export_data(Document& document, const std::string& path, TableContent content,
                                 const ListRows& list_rows = {});

}  // namespace weft
