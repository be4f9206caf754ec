#pragma once

#include <gmock/gmock.h>

#include "engine/project/open.h"
#include "engine/session/apply.h"
#include "tests/engine/analysis_test.h"
#include "tests/support/scratch_folder.h"

namespace weft::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// Takes steps as the programs do.
class SessionTest : public BackendTest {
 protected:
  Resources resources() const { return {*host_, context()}; }

  State open(const std::string& source, const OpenOptions& options = {}) const {
    std::vector<std::string> notes;
    return open_project(resources(), source, options, notes).state;
  }
  State open_text(const std::string& text, const OpenOptions& options = {}) const {
    return open(folder.write("input", text), options);
  }
  State after(const State& state, const Step& step) const {
    return apply(resources(), state, step);
  }
  State rows_where(const State& state, const std::string& condition) const {
    return after(state, FilterStep{{where(Element::kEdge, condition)}});
  }
  Result run(const State& state, const std::string& command, const Options& options = {}) const {
    return after(state, AnalysisStep{command, options}).findings.back()->result;
  }

  ScratchFolder folder;

 private:
  std::shared_ptr<Context> host_ = create_host_context(2);
};

}  // namespace weft::test
