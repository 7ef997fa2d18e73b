"""`--metrics-port`: what a process counts, for Prometheus. Only this part knows its client."""
