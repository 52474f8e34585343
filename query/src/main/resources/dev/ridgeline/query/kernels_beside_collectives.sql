SELECT k.type, k.shapes,
    avg(k.duration_ns) FILTER (c.end_ns > k.start_ns) AS beside_ns,
    avg(k.duration_ns) FILTER (c.end_ns IS NULL OR c.end_ns <= k.start_ns) AS alone_ns
FROM kernels k ASOF LEFT JOIN collectives c ON c.capture = k.capture AND c.start_ns <= k.start_ns
GROUP BY ALL
HAVING beside_ns IS NOT NULL
ORDER BY beside_ns - alone_ns DESC NULLS LAST
LIMIT 100
