SELECT rank, step, name, op, start_ns, duration_ns, id
FROM kernels
ORDER BY duration_ns DESC
LIMIT 100
