SELECT type, shapes, count(*) AS calls, median(duration_ns) AS median_ns, max(duration_ns) AS max_ns,
    arg_max(rank, duration_ns) AS rank, arg_max(start_ns, duration_ns) AS start_ns
FROM kernels
GROUP BY type, shapes
HAVING calls > 1
ORDER BY max_ns - median_ns DESC
LIMIT 100
