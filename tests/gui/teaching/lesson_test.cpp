#include <QStringEncoder>

#include "app/gui/teaching/handout.h"
#include "tests/gui/teaching/teaching_test.h"

namespace weft::test {
namespace {

using testing::HasSubstr;

class LessonTest : public TeachingTest {
 protected:
  /// Plays it by the keyboard. Returns all that was said and found.
  std::string play(const QString& title) {
    layout().set_paced(false);
    click("Lesson: " + title);
    EXPECT_TRUE(eventually([this] { return classroom().lesson() != nullptr; }));
    QString said;
    for (std::size_t pages = 1;; ++pages) {
      wait_for_class();
      EXPECT_EQ(find("message_bar"), nullptr) << text_of("message_bar");
      EXPECT_EQ(classroom().page() + 1, pages);
      EXPECT_EQ(text_in("lesson_text"), classroom().lesson()->pages[classroom().page()].text);
      EXPECT_GT(count_ink(picture()), 1000);
      EXPECT_LE(window().minimumSizeHint().height(), 700);
      if (presentation().finding() != nullptr) said += text_in("result_panel") + '\n';
      for (; !playback().at_end(); QTest::keyClick(&canvas(), Qt::Key_PageDown))
        said += text_in("sentence") + '\n';
      if (playback().trace()) said += text_in("sentence") + '\n';
      if (!classroom().has_next() || HasFailure()) break;
      press_key(Qt::Key_PageDown);
    }
    EXPECT_EQ(classroom().page() + 1, classroom().lesson()->pages.size());
    EXPECT_FALSE(document().is_modified());
    return said.toStdString();
  }

  std::string complaint_about(const QByteArray& content) {
    classroom().offer_lesson(QString::fromStdString(write_file("own.lesson", content)));
    widget("message");
    const std::string message = text_of("message");
    click("Dismiss");
    return message.substr(message.find("own.lesson"));
  }
};

auto says(const std::vector<std::string>& phrases) {
  std::vector<testing::Matcher<std::string>> all;
  all.reserve(phrases.size());
  for (const std::string& phrase : phrases) all.emplace_back(HasSubstr(phrase));
  return testing::AllOfArray(all);
}

TEST_P(LessonTest, Communities) {
  EXPECT_THAT(play("Communities"), says({"modularity is -0.0498", "becomes one vertex", "0.4198"}));
  EXPECT_EQ(presentation().column()->summary().category_sizes.size(), 2);
}

TEST_P(LessonTest, Brokers) {
  EXPECT_THAT(play("Brokers"), says({"From Pazzi the search reached 15 of 15",
                                     "From source Peruzzi", "Medici has the highest, 47.5."}));
}

TEST_P(LessonTest, Triangles) {
  EXPECT_THAT(play("Triangles"), says({"the graph has 45, and 0 is in the most, 18.",
                                       "10 vertices with at least 4 neighbours"}));
}

TEST_P(LessonTest, Motifs) {
  EXPECT_THAT(play("Motifs"), says({"Level 3 has 438 rows", "2,363", "30 rewirings"}));
}

TEST_P(LessonTest, Matching) {
  EXPECT_THAT(play("Matching"), says({"to 78 rows", "to 45 rows", "to 11 rows",
                                      "Level 5 has 2 rows", "Level 4 has 36 rows", "1,232"}));
}

TEST_P(LessonTest, FrequentPatterns) {
  EXPECT_THAT(play("Frequent patterns"),
              says({"With 1 edge, 2 patterns have", "of up to 2 edges are frequent"}));
  EXPECT_EQ(built_in_lessons().size(), 11);
}

TEST_P(LessonTest, DirectedMotifs) {
  EXPECT_THAT(play("Directed motifs"),
              says({"Level 3 has 5 rows", "Level 3 has 76 rows", "200 rewirings"}));
}

TEST_P(LessonTest, AGraphOnAGpu) {
  EXPECT_THAT(play("A graph on a GPU"),
              says({"must be atomic", "took 4 passes", "has its 6 neighbours"}));
}

TEST_P(LessonTest, IdleLanes) {
  EXPECT_THAT(play("Idle lanes"), says({"In all, 156 arcs took", "add up to 45 triangles"}));
}

TEST_P(LessonTest, GrowingAList) {
  EXPECT_THAT(play("Growing a list"),
              says({"Level 2 has 78 rows", "Level 3 has 45 rows", "Level 4 has 11 rows"}));
}

TEST_P(LessonTest, MovingAtOnce) {
  EXPECT_THAT(play("Moving at once"), says({"is just leaving", "a modularity of 0.4198"}));
}

TEST_P(LessonTest, AHandoutHasAPageForEachStep) {
  const std::string path = write_file("own.lesson",
                                      "title: Mine\ngraph: path:3\npage: One\ntext: Look.\npage: "
                                      "Two\nsteps: distances --source 0\n");
  classroom().open_lesson(QString::fromStdString(path));
  ASSERT_TRUE(eventually([this] { return classroom().lesson() != nullptr; }));
  classroom().turn_to(1);
  wait_for_class();
  const auto steps = std::ssize(playback().trace()->steps);
  for (const auto& [entry, pages] :
       {std::pair("Hand Out the Steps", steps), {"Hand Out the Whole Lesson", steps + 1}}) {
    const QString file = temporary_path(QString::number(pages) + ".pdf");
    choose_from_menu("Teach", entry);
    enter("fileNameEdit", file);
    ASSERT_TRUE(eventually([&] { return QFile::exists(file); }));
    wait_for_class();
    EXPECT_EQ(read_file(file).count("/Type /Page\n"), pages);
    EXPECT_EQ(classroom().page(), 1);
  }
}

TEST_P(LessonTest, AHandoutThatFailsNamesThePageAndLeavesNoFile) {
  const std::string path = write_file(
      "own.lesson", "title: Mine\ngraph: path:3\npage: One\npage: Two\nselect: nobody\n");
  classroom().open_lesson(QString::fromStdString(path));
  ASSERT_TRUE(eventually([this] { return classroom().lesson() != nullptr; }));
  for (const char* const name : {"own.pdf", "own.html"}) {
    const std::shared_ptr<Job> job =
        export_handout(document(), canvas(), classroom(), temporary_path(name), Handout::kLesson);
    wait_for_class();
    EXPECT_THAT(job->failure, says({"page 2, 'Two', cannot be exported", "own.lesson", "nobody"}));
    EXPECT_FALSE(QFile::exists(temporary_path(name)));
  }
}

TEST_P(LessonTest, ACopyCanBeChangedAndSavedAsEditorsDo) {
  write_file("ring.txt", "a b\nb c\nc a\n");
  const QString text =
      "# Mine\r\nTitle: Ring\r\nGRAPH: ring.txt\r\n\r\npage: One\r\ntext: <b>Café</b>\r\n\tand "
      "more\r\n"
      "steps: match --pattern ‘x-y, y-z’\r\n";
  QStringEncoder utf16(QStringConverter::Utf16, QStringConverter::Flag::WriteBom);
  for (const QByteArray& saved :
       {text.toUtf8(), "\xEF\xBB\xBF" + text.toUtf8(), QByteArray(utf16(text))}) {
    classroom().close();
    classroom().offer_lesson(QString::fromStdString(write_file("own.lesson", saved)));
    ASSERT_TRUE(eventually([this] { return playback().trace() != nullptr; }));
    EXPECT_EQ(text_in("lesson_text"), "<b>Café</b> and more");
    EXPECT_THAT(playback().trace()->steps.back().sentence, HasSubstr("3 rows"));
  }
  choose_from_menu("Teach", "Save a Copy");
  enter("fileNameEdit", temporary_path("copy.lesson"));
  ASSERT_TRUE(eventually([this] { return QFile::exists(temporary_path("copy.lesson")); }));
  EXPECT_EQ(read_lesson(temporary_path("copy.lesson")).title, "Ring");
}

TEST_P(LessonTest, ABrokenFileNamesItsLine) {
  open_karate();
  const QByteArray head = "title: T\ngraph: path:4\npage: P\n";
  EXPECT_THAT(complaint_about(""), HasSubstr("line 1: the lesson ends before"));
  EXPECT_THAT(complaint_about("title: T\nno colon\n"),
              HasSubstr("line 2: a line starts with a key"));
  EXPECT_THAT(complaint_about("title: T\ngraph: sample:judo\n"),
              HasSubstr("line 2: there is no sample 'judo'"));
  EXPECT_THAT(complaint_about("title: T\n\ngraph: absent.gml\n"),
              HasSubstr("line 3: there is no file"));
  EXPECT_THAT(complaint_about("title: T\npage: P\n"), HasSubstr("line 2: the title and the graph"));
  EXPECT_THAT(complaint_about(head + "run: cliques --size 0\n"), HasSubstr("line 4: cliques"));
  EXPECT_THAT(complaint_about(head + "\nsteps: closeness\n"),
              HasSubstr("line 5: 'closeness' cannot"));
  EXPECT_THAT(complaint_about(head + "txt: oops\n"), HasSubstr("line 4: a page has no key 'txt'"));
  EXPECT_THAT(complaint_about("title: T\ngraph: path:x\npage: P\n"), HasSubstr("line 2: 'path:x'"));
  EXPECT_EQ(document().name(), "Karate club");
  EXPECT_THAT(complaint_about(head + "select: 9\n"), HasSubstr("line 4: "));
  EXPECT_THAT(complaint_about(head + "colour: age\n"),
              HasSubstr("line 4: the vertices have no column"));
  EXPECT_THAT(complaint_about(head + "text: x\nsteps: distances --source 9\n"),
              HasSubstr("line 5: --source"));
}

WEFT_TEST_ON_EACH_BACKEND(LessonTest);

}  // namespace
}  // namespace weft::test
