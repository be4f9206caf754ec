#pragma once

// The document's tables, on their way from and to files.

#include <functional>
#include <memory>
#include <string>

#include "engine/io/save.h"
#include "engine/io/vertex_table.h"

namespace weft {

class Document;
struct Job;

/// Adds a table's columns to the vertices that it names, and tells of rows that name none.
std::shared_ptr<Job> join_table(Document& document, const std::string& path,
                                const JoinOptions& options = {});

/// Gives, on a worker, the rows that a table is to have, in their order.
using ListRows = std::function<std::vector<RowNumber>(const Progress&)>;

/// Saves the visible graph with its attributes, its computed columns and its positions, in the
/// format that the path's extension names, and tells what that format could not hold.
std::shared_ptr<Job> export_data(Document& document, const std::string& path, TableContent content,
                                 const ListRows& list_rows = {});

}  // namespace weft
