SELECT rank, step, median(start_ns - launch_ns) AS median_delay_ns, min(start_ns - launch_ns) AS least_delay_ns
FROM kernels
WHERE launch_ns IS NOT NULL
GROUP BY rank, step
ORDER BY median_delay_ns
