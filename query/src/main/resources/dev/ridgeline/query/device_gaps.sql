SELECT rank, capture, next_kernel AS name, free_ns AS start_ns, next_ns - free_ns AS duration_ns
FROM (
    SELECT rank, capture, name AS next_kernel, start_ns AS next_ns,
        max(end_ns) OVER (PARTITION BY capture ORDER BY start_ns ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS free_ns
    FROM kernels)
WHERE next_ns > free_ns
ORDER BY duration_ns DESC
LIMIT 100
