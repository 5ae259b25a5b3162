title: "메아리"
