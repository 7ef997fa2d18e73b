"""The web transport: it shows the pages as HTML, and takes their actions over a WebSocket."""
