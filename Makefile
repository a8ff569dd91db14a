# make          builds build/usher and build/usherd
# make demo     runs a till, a host stand, an auction desk and a kiosk against a server of their own;
#               SCENE=restaurant, auction or kiosk starts there; HALL=FILE adds your seat plan
# make test     runs every test          make lint     checks format, layers and warnings
# make bench    measures beside the baseline on PostgreSQL
# make sim      checks the promises under faults; takes SEED=N, MUTATIONS=N and TRACE=1
# make crash    kills the programs under load; takes ROUNDS=N, SEED=N and POSTGRES=1
# make power    cuts the power under SQLite; takes ROUNDS=N and SEED=N
# make asan     runs every test under ASan and UBSan      make tsan   the same under TSan
# make fuzz     runs libFuzzer on every parser; takes SECONDS=N for each, and TARGET=NAME
# make openapi  writes share/openapi.json from the descriptors
# make picture  draws the README's seat map from the running demo
# make install  takes PREFIX (/usr/local) and DESTDIR, as does make uninstall
# make deb      builds a Debian package; make test-install proves both in a fresh Debian
# Each installs the Debian packages that it misses, and says which.

BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g -D_FORTIFY_SOURCE=2 -fstack-protector-strong -fstack-clash-protection -fPIE
LDFLAGS ?= -pie -Wl,-z,relro,-z,now -Wl,--as-needed
# One more than the cores, for the job that waits on a download or a test.
JOBS := $(shell echo $$(($$(nproc 2>/dev/null || echo 2) + 1)))
MAKEFLAGS += -j$(JOBS) --no-builtin-rules

PACKAGES_build := gcc g++ libc6-dev pkgconf tzdata libglib2.0-dev libsqlite3-dev libsodium-dev \
    libjansson-dev libcsv-dev libncurses-dev libcurl4-openssl-dev libevent-dev libssl-dev \
    libpq-dev libphonenumber-dev libqrencode-dev zlib1g-dev libmimalloc-dev
PACKAGES_test := libcmocka-dev tmux postgresql zbar-tools chromium chromium-driver haproxy \
    openssl curl chromium-sandbox
PACKAGES_lint := libcmocka-dev clang-format clang-tidy shellcheck mandoc eslint tidy
PACKAGES_bench := openssl nginx libnginx-mod-nchan wrk
PACKAGES_deb := dpkg-dev
PACKAGES_test-install := dpkg-dev debootstrap git iproute2

# Expanded only inside recipes, after the packages are there.
COMMON_LIBS := glib-2.0 sqlite3 libsodium jansson libqrencode
SERVER_LIBS := libevent libevent_openssl openssl libpq libcurl zlib
PHONE_LIBS := -lphonenumber -lprotobuf -lstdc++
TERMINAL_LIBS := ncursesw libcurl
# The server's threads free what others allocated, at which glibc is slow. Sanitizers bring their own.
MIMALLOC := -Wl,--push-state,--no-as-needed -lmimalloc -Wl,--pop-state
ALLOCATOR = $(if $(findstring -fsanitize,$(CFLAGS)),,$(MIMALLOC))
libs = $(SANITIZER_LIBS) $(shell pkg-config --libs $(COMMON_LIBS) $(1)) -lcsv -lm -pthread
INCLUDES = -Isrc -I. $(patsubst -I%,-isystem %,$(filter -I%, \
    $(shell pkg-config --cflags $(COMMON_LIBS) $(SERVER_LIBS) $(TERMINAL_LIBS))))
LANGUAGE = -std=gnu11 -D_GNU_SOURCE -pthread $(INCLUDES)
CXX_LANGUAGE = -std=gnu++17 -pthread $(INCLUDES)
CXX_WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wvla
WARNINGS := $(CXX_WARNINGS) -Wstrict-prototypes -Wmissing-prototypes

sources = $(filter-out %/main.c,$(wildcard $(addsuffix /*.c,$(1))))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
PRODUCT := db sync ui $(patsubst %/,%,$(wildcard src/*/ src/*/*/ ui/*/))
C_FILES := $(wildcard $(addsuffix /*.[ch],$(PRODUCT) tests/*))
CXX_FILES := $(wildcard src/providers/*.cc)
SCRIPTS := .ci/run share/certbot-hook $(wildcard share/scripts/* tests/run tests/sanitize/run tests/baseline/run tests/bench/run)
SCRIPTS += $(wildcard tests/install/* share/debian/p* share/completion/*.bash)
LIBRARY := $(BUILD)/libusher.a
SUPPORT := $(BUILD)/libsupport.a
PROGRAMS := $(BUILD)/usher $(BUILD)/usherd
TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*.c tests/e2e/*.c))
ON_POSTGRES := $(BUILD)/tests/tools/on_postgres
# Whatever has a rig or a venue runs on both stores, but for the screens, which never see one.
POSTGRES_ONLY := $(BUILD)/tests/e2e/nodes
POSTGRES_TESTS := $(filter-out %screens,$(patsubst %.c,$(BUILD)/%, \
    $(shell grep -lE 'support/(rig|scene|diner)' tests/unit/*.c tests/e2e/*.c)))
SIM := $(BUILD)/tests/sim/main
TESTS += $(SIM)
CRASH := $(BUILD)/tests/crash/main
TESTS += $(CRASH)
POSTGRES_TESTS += $(CRASH)
REPLAY := $(BUILD)/tests/fuzz/replay
TESTS += $(REPLAY)
SCRIPTS += tests/fuzz/run
BENCHES := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/*.c))

.PHONY: all demo test test-sqlite test-postgres sim lint format bench clean packages
.PHONY: install uninstall deb test-install late-packages
.SECONDARY:
.DELETE_ON_ERROR:

all: $(PROGRAMS)

# Two package managers cannot run at once, so all goals share two calls. What is needed only to
# link or run the tests is installed while the rest compiles.
WANTED = $(PACKAGES_build) $(foreach goal,$(MAKECMDGOALS),$(PACKAGES_$(goal)))
LATE = $(filter-out %-dev,$(filter $(PACKAGES_test),$(WANTED)))
packages:
	@share/scripts/need-packages $(filter-out $(LATE),$(WANTED)) --later $(LATE)
late-packages: packages
	@$(if $(LATE),share/scripts/need-packages $(LATE))
$(PROGRAMS) $(TESTS) $(BENCHES) $(ON_POSTGRES): | late-packages
PACKAGES_sim := libcmocka-dev
PACKAGES_openapi := libcmocka-dev
.PHONY: openapi
PACKAGES_format := clang-format
PACKAGES_test-sqlite := $(PACKAGES_test)
PACKAGES_test-postgres := $(PACKAGES_test)
PACKAGES_bench += $(PACKAGES_test)

$(BUILD)/obj/%.o: %.c | packages
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/obj/%.o: %.cc | packages
	@mkdir -p $(@D)
	@echo "c++ $<"
	@$(CXX) $(CXX_LANGUAGE) $(CXX_WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

# The cases themselves do little work, and compile three times as fast this way.
$(BUILD)/obj/tests/unit/%.o $(BUILD)/obj/tests/e2e/%.o: override CFLAGS += -O0 -U_FORTIFY_SOURCE

$(BUILD)/obj/db/migrations.o: $(wildcard db/migrations/*.sql)

# The folder itself changes when a page is added or removed.
PAGE_FILES := $(sort $(wildcard share/pages/*.*))
$(BUILD)/obj/src/server/crowd/pages.o: share/pages $(PAGE_FILES)
$(BUILD)/obj/src/server/crowd/pages.o lint/src/server/crowd/pages.c: \
    LANGUAGE += -DPAGE_FILES='$(patsubst share/pages/%,PAGE("%"),$(PAGE_FILES))'

$(LIBRARY): $(call objects,$(call sources,$(PRODUCT))) $(CXX_FILES:%.cc=$(BUILD)/obj/%.o)
$(SUPPORT): $(call objects,$(call sources,tests/support))
$(LIBRARY) $(SUPPORT):
	@mkdir -p $(@D) && rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/usherd: $(BUILD)/obj/src/server/main.o $(LIBRARY)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(ALLOCATOR) $(call libs,$(SERVER_LIBS)) $(PHONE_LIBS) -o $@

$(BUILD)/usher: $(BUILD)/obj/src/terminal/main.o $(LIBRARY)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(call libs,$(TERMINAL_LIBS)) -o $@

# Without CFLAGS, since it is loaded ahead of any sanitizer.
$(BUILD)/full_disk.so: tests/preload/full_disk.c tests/support/full_disk.h | packages
	@mkdir -p $(@D) && $(CC) $(LANGUAGE) $(WARNINGS) -O2 -shared -fPIC $< -o $@

QUICK_LINKER = $(if $(findstring -fsanitize,$(CFLAGS)),, \
    $(shell $(CC) -fuse-ld=gold -Wl,--version >/dev/null 2>&1 && echo -fuse-ld=gold))
$(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(SUPPORT) $(LIBRARY) | $(BUILD)/full_disk.so
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) $(QUICK_LINKER) $(filter %.o,$^) $(SUPPORT) $(LIBRARY) \
	    $(call libs,$(SERVER_LIBS) $(TERMINAL_LIBS) cmocka) $(PHONE_LIBS) -o $@

demo: $(PROGRAMS)
	@$(BUILD)/usher demo $(SCENE) $(if $(HALL),--hall "$(HALL)")

.PHONY: picture
PACKAGES_picture := tmux gawk librsvg2-bin fonts-dejavu-core
picture: $(PROGRAMS)
	@share/scripts/make-picture $(abspath $(BUILD))/usher docs/seat-map.png

install: all
	@share/scripts/install-files install "$(DESTDIR)" "$(PREFIX)" $(BUILD)

uninstall:
	@share/scripts/install-files uninstall "$(DESTDIR)" "$(PREFIX)" $(BUILD)

deb: $(PROGRAMS)
	@share/scripts/make-deb $(BUILD)

test-install: deb
	@tests/install/run $(BUILD)

# The PostgreSQL pass needs fewer programs, and starts while the others are still being built.
test: test-postgres test-sqlite

# A pass is shortest when its longest programs start first.
LONGEST := %/nodes $(SIM) %/screens %/terminals %/paging_faults %_screens $(BUILD)/tests/e2e/%
unique = $(if $(1),$(firstword $(1)) $(call unique,$(filter-out $(firstword $(1)),$(1))))
longest_first = $(call unique,$(foreach kind,$(LONGEST) %,$(filter $(kind),$(1))))

test-sqlite: late-packages $(PROGRAMS) $(TESTS)
	@USHER_BUILD=$(abspath $(BUILD)) tests/run SQLite \
	    $(call longest_first,$(filter-out $(POSTGRES_ONLY),$(TESTS)))

test-postgres: late-packages $(PROGRAMS) $(ON_POSTGRES) $(POSTGRES_TESTS)
	@USHER_BUILD=$(abspath $(BUILD)) $(ON_POSTGRES) tests/run PostgreSQL \
	    $(call longest_first,$(POSTGRES_TESTS))

$(SIM): $(call objects,$(wildcard tests/sim/*.c))
$(SIM): private LDFLAGS += $(ALLOCATOR)

openapi: $(BUILD)/tests/tools/openapi
	@$<

sim: $(SIM)
	@$(SIM) $(SEED:%=--seed %) $(MUTATIONS:%=--mutations % --jobs $(JOBS)) \
	    $(if $(RESTORES),--restores) $(if $(TRACE),--trace)

$(CRASH): $(call objects,$(wildcard tests/crash/*.c))

.PHONY: crash power
PACKAGES_crash := libcmocka-dev $(if $(POSTGRES),postgresql)
PACKAGES_power := libcmocka-dev
crash: $(PROGRAMS) $(CRASH) $(ON_POSTGRES)
	@USHER_BUILD=$(abspath $(BUILD)) $(if $(POSTGRES),$(ON_POSTGRES)) $(CRASH) \
	    --kills $(or $(ROUNDS),500) $(SEED:%=--seed %)

power: $(CRASH)
	@$(CRASH) --cuts $(or $(ROUNDS),2000) $(SEED:%=--seed %)

$(REPLAY) $(BUILD)/tests/fuzz/main: \
    $(call objects,$(filter-out %/replay.c,$(call sources,tests/fuzz)))

.PHONY: fuzz
PACKAGES_fuzz := libcmocka-dev clang libclang-rt-dev llvm
FUZZ_CFLAGS := -O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined \
    -fno-sanitize=vptr -fno-sanitize-recover=all
fuzz: | packages
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/fuzz CC=clang CXX=clang++ \
	    CFLAGS='$(FUZZ_CFLAGS)' LDFLAGS=-fsanitize=fuzzer QUICK_LINKER= \
	    PRODUCT='$(filter-out ui ui/% src/terminal,$(PRODUCT))' $(BUILD)/fuzz/tests/fuzz/main
	@tests/fuzz/run $(BUILD)/fuzz $(or $(SECONDS),300) $(TARGET)

# Each builds in a folder of its own. ONLY="unit/order e2e/selling" runs just those, on SQLite.
.PHONY: asan tsan test-only
PACKAGES_asan := $(PACKAGES_test)
PACKAGES_tsan := $(PACKAGES_test)
# Linked statically, since with shared runtimes UBSan ignores log_path.
SANITIZE_asan := -fsanitize=address,undefined -static-libasan -static-libubsan
SANITIZE_tsan := -fsanitize=thread
asan tsan: | late-packages
	@tests/sanitize/run $(BUILD)/$@/reports $(MAKE) -k --no-print-directory BUILD=$(BUILD)/$@ \
	    SANITIZER=$@ CFLAGS='-O1 -g1 -fno-omit-frame-pointer $(SANITIZE_$@)' \
	    $(if $(ONLY),test-only,test)

test-only: $(PROGRAMS) $(ONLY:%=$(BUILD)/tests/%)
	@USHER_BUILD=$(abspath $(BUILD)) tests/run SQLite $(ONLY:%=$(BUILD)/tests/%)

ifeq ($(SANITIZER),tsan)
GLIB_ORDER := tests/sanitize/glib_order.c
SANITIZER_LIBS := $(call objects,$(GLIB_ORDER)) -l:libglib-2.0.a -lpcre2-8 \
    $(shell sed -n 's/^WRAP.[^,]*, \([a-z_]*\),.*/-Wl,--wrap=\1/p' $(GLIB_ORDER))
$(LIBRARY): | $(call objects,$(GLIB_ORDER))
endif

SCREEN_BENCHES := $(BUILD)/tests/bench/keys $(BUILD)/tests/bench/rest
$(SCREEN_BENCHES): $(call objects,$(wildcard tests/screens/*.c))
$(SCREEN_BENCHES): private TERMINAL_LIBS += vterm
PACKAGES_bench += libvterm-dev
PACKAGES_lint += libvterm-dev

bench: $(PROGRAMS) $(BENCHES)
	@USHER_BUILD=$(abspath $(BUILD)) tests/bench/run

lint: $(patsubst %,lint/%,$(filter %.c,$(C_FILES)) $(CXX_FILES)) | packages
	@clang-format --dry-run --Werror $(C_FILES) $(CXX_FILES)
	share/scripts/check-layers
	shellcheck $(SCRIPTS)
	mandoc -T lint -W warning man/*
	NODE_PATH=/usr/share/nodejs eslint --format unix share/pages
	tidy -quiet -errors --drop-empty-elements no --warn-proprietary-attributes no \
	    share/pages/*.html

lint/%.c: | packages
	@echo "lint $*.c"
	@$(CC) $(LANGUAGE) $(WARNINGS) -Werror -fsyntax-only $*.c
	@report=$$(clang-tidy --quiet $*.c -- $(LANGUAGE) 2>&1) || { echo "$$report"; exit 1; }

lint/%.cc: | packages
	@echo "lint $*.cc"
	@$(CXX) $(CXX_LANGUAGE) $(CXX_WARNINGS) -Werror -fsyntax-only $*.cc
	@report=$$(clang-tidy --quiet $*.cc -- $(CXX_LANGUAGE) 2>&1) || { echo "$$report"; exit 1; }

format: | packages
	@clang-format -i $(C_FILES) $(CXX_FILES)

clean:
	rm -rf $(BUILD)

-include $(patsubst %.c,$(BUILD)/obj/%.d,$(filter %.c,$(C_FILES)))
-include $(CXX_FILES:%.cc=$(BUILD)/obj/%.d)
