PIVOT (SELECT type, run || '_mean_ns' AS run, mean_ns FROM kernels_by_type)
ON run USING first(mean_ns)
ORDER BY 2 DESC
