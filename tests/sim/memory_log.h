/* Spares SQLite most of its system calls, for a program that is the only one to use its files. */
#pragma once

/* Write-ahead logs are kept in memory from now on, and locks hold only within this process. */
void memory_log_install(void);

/* Frees the logs that closed stores have left behind. */
void memory_log_forget(void);
