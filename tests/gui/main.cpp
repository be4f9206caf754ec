#include <gtest/gtest.h>

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

#include "app/gui/theme.h"
#include "render/gl_format.h"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  if (GTEST_FLAG_GET(list_tests)) return RUN_ALL_TESTS();  // which needs no display

  QSurfaceFormat::setDefaultFormat(weft::required_gl_format());
  QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  const QApplication application(argc, argv);
  const QTemporaryDir settings;
  QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settings.path());
  qputenv("XDG_CONFIG_HOME", settings.path().toLocal8Bit());  // for the programs that tests start
  qputenv("XDG_DATA_HOME", settings.path().toLocal8Bit());
  weft::set_up_application();
  return RUN_ALL_TESTS();
}
