# Prometheus alert rules. They expect the nodes to be scraped as the job "h2h".
groups:
  - name: h2h
    rules:
      - alert: H2hNodeDown
        expr: up{job="h2h"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: '{{ $labels.instance }} does not answer'
          runbook: docs/runbook.md#h2hnodedown
      - alert: H2hNodeNotReady
        expr: h2h_ready == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: '{{ $labels.instance }} cannot take files'
          runbook: docs/runbook.md#h2hnodenotready
      - alert: H2hNodeRestarting
        expr: changes(h2h_start_time_seconds[30m]) > 2
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.instance }} keeps restarting'
          runbook: docs/runbook.md#h2hnoderestarting
      - alert: H2hMetricsMissing
        expr: h2h_source_up == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.instance }} cannot read its {{ $labels.source }} metrics'
          runbook: docs/runbook.md#h2hmetricsmissing
      - alert: H2hDatabaseNotTrusted
        expr: min(h2h_database_trusted) == 0
        labels: {severity: critical}
        annotations:
          summary: 'Posting has stopped after a restore or fail-over'
          runbook: docs/runbook.md#h2hdatabasenottrusted
      - alert: H2hCoreDown
        expr: max by (provider) (h2h_circuit_open_seconds) > 120
        labels: {severity: critical}
        annotations:
          summary: 'Core banking ({{ $labels.provider }}) does not answer'
          runbook: docs/runbook.md#h2hcoredown
      - alert: H2hCoreSlow
        expr: histogram_quantile(0.95, sum by (provider, le) (rate(h2h_core_latency_seconds_bucket[10m]))) > 5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: 'Core banking ({{ $labels.provider }}) is slow'
          runbook: docs/runbook.md#h2hcoreslow
      - alert: H2hPaymentsInDoubt
        expr: max(h2h_doubts) > 0
        for: 15m
        labels: {severity: critical}
        annotations:
          summary: '{{ $value }} payments may have been posted'
          runbook: docs/runbook.md#h2hpaymentsindoubt
      - alert: H2hPaymentsHeld
        expr: max by (partner) (h2h_pending_oldest_seconds{state="held"}) > 4 * 3600
        labels: {severity: warning}
        annotations:
          summary: 'Payments of {{ $labels.partner }} wait for review'
          runbook: docs/runbook.md#h2hpaymentsheld
      - alert: H2hDeadLetters
        expr: max(h2h_dead_letters) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: '{{ $value }} files wait for an operator'
          runbook: docs/runbook.md#h2hdeadletters
      - alert: H2hFilesBlocked
        expr: max by (partner, phase) (h2h_queue_oldest_seconds{state=~"blocked|retry"}) > 900
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: 'Files of {{ $labels.partner }} are stuck in {{ $labels.phase }}'
          runbook: docs/runbook.md#h2hfilesblocked
      - alert: H2hQueueOverdue
        expr: max(h2h_queue_overdue_seconds) > 300
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: 'Work has been due for five minutes with no node on it'
          runbook: docs/runbook.md#h2hqueueoverdue
      - alert: H2hPostingPaused
        expr: max by (partner) (h2h_posting_paused) > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: 'Posting has been paused for an hour'
          runbook: docs/runbook.md#h2hpostingpaused
      - alert: H2hNoClearingChannel
        expr: max by (partner) (h2h_pending_payments{state="awaiting_clearing"}) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: 'Payments of {{ $labels.partner }} have no way to clearing'
          runbook: docs/runbook.md#h2hnoclearingchannel
      - alert: H2hEventsLate
        expr: max by (channel) (h2h_event_oldest_seconds) > 300
        labels: {severity: critical}
        annotations:
          summary: 'Event channel {{ $labels.channel }} is five minutes behind'
          runbook: docs/runbook.md#h2heventslate
      - alert: H2hKeyExpiring
        expr: min by (partner, use) (h2h_key_expiry_timestamp_seconds) - time() < 14 * 86400
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: 'An OpenPGP key to {{ $labels.use }} ends within 14 days ({{ or $labels.partner "the bank" }})'
          runbook: docs/runbook.md#h2hkeyexpiring
      - alert: H2hCertificateExpiring
        expr: h2h_tls_expiry_timestamp_seconds - time() < 14 * 86400
        labels: {severity: warning}
        annotations:
          summary: 'The TLS certificate of {{ $labels.instance }} ends within 14 days'
          runbook: docs/runbook.md#h2hcertificateexpiring
      - alert: H2hPoolExhausted
        expr: h2h_pool_waiting_threads > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.instance }} waits for database connections'
          runbook: docs/runbook.md#h2hpoolexhausted
      - alert: H2hHeapShort
        expr: sum without (collector) (rate(h2h_jvm_gc_seconds_total[5m])) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.instance }} spends a quarter of its time collecting garbage'
          runbook: docs/runbook.md#h2hheapshort
      - alert: H2hDiskLow
        expr: h2h_disk_free_bytes < 2 * 1024 ^ 3
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: '{{ $labels.instance }} has under 2 GiB of disk left'
          runbook: docs/runbook.md#h2hdisklow
