weft_sources(weft_engine HOST job.cpp progress.cpp time_left.cpp worker.cpp)
