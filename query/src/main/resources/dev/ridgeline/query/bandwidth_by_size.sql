SELECT kind, bytes, count(*) AS calls, median(duration_ns) AS median_ns,
    round(bytes / min(coalesce(nullif(transfer_ns, 0), duration_ns)), 2) AS best_gb_s
FROM collectives
GROUP BY kind, bytes
ORDER BY bytes DESC
