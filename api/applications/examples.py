FIELDS = {
    "author": "cleo",
    "client_id": "r4Vn8sLq0XcYh2TbKe6WmA1dZp9GuJ3oFi5NyC7S",
    "redirect_uris": "https://frontend.example/",
}
