SELECT line, op, type, count(*) AS calls, sum(duration_ns) AS total_ns
FROM kernels
WHERE type IN ('Cast', 'TransData', 'Transpose')
GROUP BY ALL
ORDER BY total_ns DESC
LIMIT 100
