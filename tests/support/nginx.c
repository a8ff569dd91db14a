#include "tests/support/nginx.h"

static const char settings[] =
    "%s daemon off; master_process off; pid nginx.pid; events { worker_connections 16384; }\n"
    "http {\n"
    "  access_log off; open_file_cache max=16; keepalive_requests 1000000000;\n"
    "  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;\n"
    "  uwsgi_temp_path .; scgi_temp_path .;\n"
    "  ssl_protocols TLSv1.3; ssl_certificate %s/cert.pem; ssl_certificate_key %s/key.pem;\n"
    "  server { listen 127.0.0.1:%d ssl; root .; %s }\n"
    "}\n";

Venue nginx_start(Venue *venue, const char *top, const char *server)
{
    Venue nginx = *venue;
    nginx.port = venue_reserve_port(venue);
    const char *path =
        venue_write(venue, "nginx.conf",
                    venue_text(venue, settings, top, venue->data, venue->data, nginx.port, server));
    nginx.server =
        VENUE_SPAWN(venue, "/usr/sbin/nginx", "-p", venue->folder, "-c", path, "-e", "stderr");
    VENUE_WAIT(*venue_read(venue, venue_text(venue, "%s/nginx.pid", venue->folder)));
    return nginx;
}
