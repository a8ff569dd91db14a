# make          builds build/usher and build/usherd
# make demo     runs a till, a host stand and an auction desk against a server of their own;
#               SCENE=restaurant or auction starts there, and HALL=FILE adds your seat plan
# make test     runs every test          make lint     checks format, layers and warnings
# make bench    measures beside the baseline on PostgreSQL
# make sim      checks the promises under faults; takes SEED=N, MUTATIONS=N and TRACE=1
# make fuzz     runs libFuzzer on every parser; takes SECONDS=N for each, and TARGET=NAME
# Each installs the Debian packages that it misses, and says which.

BUILD ?= build
CFLAGS ?= -O2 -g
JOBS := $(shell nproc 2>/dev/null || echo 2)
MAKEFLAGS += -j$(JOBS) --no-builtin-rules

PACKAGES_build := gcc g++ libc6-dev pkgconf tzdata libglib2.0-dev libsqlite3-dev libsodium-dev \
    libjansson-dev libcsv-dev libncurses-dev libcurl4-openssl-dev libevent-dev libssl-dev \
    libpq-dev libphonenumber-dev libqrencode-dev zlib1g-dev
PACKAGES_test := libcmocka-dev tmux postgresql zbar-tools chromium chromium-driver
PACKAGES_lint := libcmocka-dev clang-format clang-tidy shellcheck mandoc eslint tidy
PACKAGES_bench := openssl nginx wrk

# Expanded only inside recipes, after the packages are there.
COMMON_LIBS := glib-2.0 sqlite3 libsodium jansson libqrencode
SERVER_LIBS := libevent libevent_openssl openssl libpq libcurl zlib
PHONE_LIBS := -lphonenumber -lprotobuf -lstdc++
TERMINAL_LIBS := ncursesw libcurl
libs = $(shell pkg-config --libs $(COMMON_LIBS) $(1)) -lcsv -lm -pthread
INCLUDES = -Isrc -I. $(patsubst -I%,-isystem %,$(filter -I%, \
    $(shell pkg-config --cflags $(COMMON_LIBS) $(SERVER_LIBS) $(TERMINAL_LIBS))))
LANGUAGE = -std=gnu11 -D_GNU_SOURCE -pthread $(INCLUDES)
CXX_LANGUAGE = -std=gnu++17 -pthread $(INCLUDES)
CXX_WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wvla
WARNINGS := $(CXX_WARNINGS) -Wstrict-prototypes -Wmissing-prototypes

sources = $(filter-out %/main.c,$(wildcard $(addsuffix /*.c,$(1))))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
PRODUCT := src/base src/model db src/site src/tickets src/catalogue src/cards src/door \
    src/takings src/room src/shop src/kiosk src/waitlist src/auction src/files src/setup src/print src/providers sync ui src/server src/terminal
C_FILES := $(wildcard $(addsuffix /*.[ch],$(PRODUCT) tests/*))
CXX_FILES := $(wildcard src/providers/*.cc)
SCRIPTS := .ci/run $(wildcard share/scripts/* tests/run tests/baseline/run tests/bench/run)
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
REPLAY := $(BUILD)/tests/fuzz/replay
TESTS += $(REPLAY)
SCRIPTS += tests/fuzz/run
BENCHES := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/*.c))

.PHONY: all demo test test-sqlite test-postgres sim lint format bench clean packages
.SECONDARY:
.DELETE_ON_ERROR:

all: $(PROGRAMS)

# One call for all goals, since two package managers cannot run at once.
packages:
	@share/scripts/need-packages $(PACKAGES_build) \
	    $(foreach goal,$(MAKECMDGOALS),$(PACKAGES_$(goal)))
PACKAGES_sim := libcmocka-dev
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

$(BUILD)/obj/db/migrations.o: $(wildcard db/migrations/*.sql)

# The folder itself changes when a page is added or removed.
PAGE_FILES := $(sort $(wildcard share/pages/*.*))
$(BUILD)/obj/src/server/pages.o: share/pages $(PAGE_FILES)
$(BUILD)/obj/src/server/pages.o lint/src/server/pages.c: \
    LANGUAGE += -DPAGE_FILES='$(patsubst share/pages/%,PAGE("%"),$(PAGE_FILES))'

$(LIBRARY): $(call objects,$(call sources,$(PRODUCT))) $(CXX_FILES:%.cc=$(BUILD)/obj/%.o)
$(SUPPORT): $(call objects,$(call sources,tests/support))
$(LIBRARY) $(SUPPORT):
	@mkdir -p $(@D) && rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/usherd: $(BUILD)/obj/src/server/main.o $(LIBRARY)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(call libs,$(SERVER_LIBS)) $(PHONE_LIBS) -o $@

$(BUILD)/usher: $(BUILD)/obj/src/terminal/main.o $(LIBRARY)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(call libs,$(TERMINAL_LIBS)) -o $@

$(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(SUPPORT) $(LIBRARY)
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $(SUPPORT) $(LIBRARY) \
	    $(call libs,$(SERVER_LIBS) $(TERMINAL_LIBS) cmocka) $(PHONE_LIBS) -o $@

demo: $(PROGRAMS)
	@$(BUILD)/usher demo $(SCENE) $(if $(HALL),--hall "$(HALL)")

test: test-sqlite test-postgres

test-sqlite: $(PROGRAMS) $(TESTS)
	@USHER_BUILD=$(abspath $(BUILD)) tests/run SQLite $(filter-out $(POSTGRES_ONLY),$(TESTS))

test-postgres: $(PROGRAMS) $(TESTS) $(ON_POSTGRES)
	@USHER_BUILD=$(abspath $(BUILD)) $(ON_POSTGRES) tests/run PostgreSQL $(POSTGRES_TESTS)

$(SIM): $(call objects,$(wildcard tests/sim/*.c))

sim: $(SIM)
	@$(SIM) $(SEED:%=--seed %) $(MUTATIONS:%=--mutations %) $(if $(TRACE),--trace)

$(REPLAY) $(BUILD)/tests/fuzz/main: \
    $(call objects,$(filter-out %/replay.c,$(call sources,tests/fuzz)))

.PHONY: fuzz
PACKAGES_fuzz := libcmocka-dev clang libclang-rt-dev llvm
FUZZ_CFLAGS := -O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined \
    -fno-sanitize=vptr -fno-sanitize-recover=all
fuzz: | packages
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/fuzz CC=clang CXX=clang++ \
	    CFLAGS='$(FUZZ_CFLAGS)' LDFLAGS=-fsanitize=fuzzer \
	    PRODUCT='$(filter-out ui src/terminal,$(PRODUCT))' $(BUILD)/fuzz/tests/fuzz/main
	@tests/fuzz/run $(BUILD)/fuzz $(or $(SECONDS),300) $(TARGET)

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
