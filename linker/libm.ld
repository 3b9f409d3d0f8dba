/* Stands for libm.a. picolibc's maths is in libc.a, and lld may refuse its empty libm.a. */
