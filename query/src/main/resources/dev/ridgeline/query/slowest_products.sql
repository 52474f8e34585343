SELECT type, shapes, count(*) AS calls, sum(duration_ns) AS total_ns,
    round(sum(flops) / total_ns / 1000, 2) AS tflops, round(avg(aic_mac_ratio), 2) AS cube_ratio
FROM kernels
WHERE flops IS NOT NULL
GROUP BY type, shapes
ORDER BY tflops
LIMIT 100
