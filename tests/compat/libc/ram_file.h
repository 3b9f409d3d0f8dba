#ifndef RAM_FILE_H
#define RAM_FILE_H

#define RAM_FILE_SIZE 64

/* The contents, as a string. */
extern char ram_file[RAM_FILE_SIZE];

#endif
