/* Preloaded into a bot's process, this makes each sync take FLUSH_US longer, as a disk that really flushes does. */
#include <sys/syscall.h>
#include <unistd.h>

int fsync(int file) { usleep(FLUSH_US); return syscall(SYS_fsync, file); }
int fdatasync(int file) { usleep(FLUSH_US); return syscall(SYS_fdatasync, file); }
