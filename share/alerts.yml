# Alert rules for Prometheus; see docs/operations.md.
groups:
  - name: usher
    rules:
      - alert: UsherDown
        expr: up{job="usher"} == 0 or usher_store_up == 0
        for: 2m
        annotations:
          summary: "The node or its store does not answer"
      - alert: UsherWriterStuck
        expr: usher_writer_silence_seconds > 10
        for: 1m
        annotations:
          summary: "No write is being committed"
      - alert: UsherFailing
        expr: sum by (instance) (rate(usher_requests_total{status=~"5.."}[5m])) > 0.1
        for: 5m
        annotations:
          summary: "Requests get 503; see usher_refusals_total and the log"
      - alert: UsherSlow
        expr: histogram_quantile(0.99, rate(usher_request_duration_seconds_bucket{kind=~"mutation|push"}[5m])) > 1
        for: 10m
        annotations:
          summary: "Writes take over a second"
      - alert: UsherPaused
        expr: usher_paused_sites > 0 or usher_clock_doubted == 1
        for: 1m
        annotations:
          summary: "A site or the deadlines are paused; run usherd doctor"
      - alert: UsherDeadlinesLate
        expr: usher_deadline_lag_seconds > 30
        for: 5m
        annotations:
          summary: "Holds and lots are not being closed"
      - alert: UsherOutboxLate
        expr: usher_outbox_lag_seconds > 120 unless on (instance) usher_paused_sites > 0
        for: 5m
        annotations:
          summary: "Messages wait on the channel {{ $labels.channel }}"
      - alert: UsherProviderTrouble
        expr: increase(usher_provider_calls_total{result="trouble"}[15m]) > 10
        for: 5m
        annotations:
          summary: "The provider for {{ $labels.channel }} fails; run usherd doctor"
      - alert: UsherBackupOld
        expr: time() - usher_last_backup_time_seconds > 3 * 3600 or usher_failed_backup_time_seconds > 0
        for: 15m
        annotations:
          summary: "There is no recent backup"
      - alert: UsherDiskLow
        expr: usher_disk_free_bytes < 1e9 or usher_disk_free_bytes < 2 * usher_store_bytes
        for: 10m
        annotations:
          summary: "The disk is nearly full"
      - alert: UsherCertificate
        expr: usher_certificate_expiry_time_seconds - time() < 14 * 86400
        for: 1h
        annotations:
          summary: "A certificate expires within two weeks"
      - alert: UsherReloadFailed
        expr: usher_reload_failed == 1
        for: 5m
        annotations:
          summary: "New certificates or tokens were not taken up; see the log"
