#include "app/python/bridge.h"

#include <algorithm>
#include <map>

#include "engine/jobs/job.h"

#define WEFT_EXPORT extern "C" __attribute__((visibility("default")))

namespace weft::python {
namespace {

Json answer(const Call& call) {
  static const std::map<std::string, Json (*)(const Call&)> functions{
      {"list_catalogue", list_catalogue},
      {"count_gpus", count_gpus},
      {"open_file", open_file},
      {"guess_roles", guess_roles},
      {"open_arrays", open_arrays},
      {"summarise_graph", summarise_graph},
      {"list_vertices", list_vertices},
      {"list_rows", list_rows},
      {"set_column", set_column},
      {"remove_column", remove_column},
      {"set_filters", set_filters},
      {"save", save},
      {"save_copy", save_copy},
      {"analyse", analyse},
      {"recall_result", recall_result},
      {"list_result_vertices", list_result_vertices},
      {"list_result_edges", list_result_edges},
      {"write_result_table", write_result_table},
      {"plan_portions", plan_portions},
      {"work_on_portion", work_on_portion},
      {"finish_portions", finish_portions},
      {"start_embeddings", start_embeddings},
      {"next_embeddings", next_embeddings}};
  std::unique_lock<std::mutex> lock;
  if (call.arguments.contains("graph")) {
    lock = std::unique_lock(call.graph().mutex);
    call.progress->throw_if_cancelled();
    call.graph().report_to(call.progress);
  }
  return functions.at(call["function"])(call);
}

std::string as_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

// A job is made first, so that another thread can watch and cancel the call that is given it.
WEFT_EXPORT Job* weft_new_job() { return new Job(""); }
WEFT_EXPORT void weft_free_job(Job* job) { delete job; }
WEFT_EXPORT void weft_cancel(Job* job) { job->progress->cancel(); }
WEFT_EXPORT double weft_fraction(Job* job) { return job->progress->fraction(); }
WEFT_EXPORT const char* weft_phase(Job* job) {
  job->title = job->progress->phase();
  return job->title.c_str();
}

/// The reply's text has `answer`, or else `failure` and `code`.
WEFT_EXPORT Reply* weft_call(Job* job, const char* arguments) {
  auto reply = std::make_unique<Reply>();
  job->attempt([&] {
    reply->text = as_text({{"answer", answer({Json::parse(arguments), *reply, job->progress})}});
  });
  if (!job->succeeded()) reply->text = as_text({{"failure", job->failure}, {"code", job->outcome}});
  return reply.release();
}
WEFT_EXPORT const char* weft_reply_text(Reply* reply) { return reply->text.c_str(); }
WEFT_EXPORT void weft_free_reply(Reply* reply) { delete reply; }

}  // namespace weft::python
