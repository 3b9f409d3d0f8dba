/* Stands for @LIBRARY@. picolibc's maths is in libc.a, and lld may refuse its own, empty one. */
