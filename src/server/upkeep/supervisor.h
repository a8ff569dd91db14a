/* What the server tells a service manager, as sd_notify(3) lays down. */
#pragma once

/* Says that it is listening, if a manager has asked to hear of that. */
void supervisor_tell_ready(void);
