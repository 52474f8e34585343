SELECT rank, name, bytes, allocated_ns AS start_ns, released_ns - allocated_ns AS duration_ns
FROM memory_blocks
WHERE released_ns IS NOT NULL
ORDER BY bytes::DOUBLE * duration_ns DESC
LIMIT 100
