SELECT type, sum(duration_ns) AS total_ns,
    sum(duration_ns) FILTER (phase = 'forward') AS forward_ns,
    sum(duration_ns) FILTER (phase = 'backward') AS backward_ns,
    sum(duration_ns) FILTER (phase = 'optimizer') AS optimizer_ns
FROM kernels
GROUP BY type
ORDER BY total_ns DESC
