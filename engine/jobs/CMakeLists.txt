weft_add_layer(jobs HOST job.cpp progress.cpp time_left.cpp worker.cpp)
